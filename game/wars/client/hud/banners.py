"""Words over the hall: the opening, and advice for a first gem."""

from functools import lru_cache
from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas
from engine.rect import Point, Rect
from game.common import widgets
from game.common.widgets import (
    ARROW,
    BODY,
    HEADING,
    LARGE,
    NEON,
    QUIET,
    RULE,
    SMALL,
    TEXT,
    TITLE,
    Hint,
    plate,
)
from game.wars.client import colours
from game.wars.client.hud import icons
from game.wars.client.words import GEAR_DOES, counted, how_to_win
from game.wars.knowledge.report import Report
from game.wars.rules.hulls import GEARS
from game.wars.rules.options import Options
from game.wars.rules.stages import Briefing, briefing_of
from game.wars.rules.terms import Action, Kind, turns_until_reach

VERBS = {
    "move": (Action.FORWARD, Action.BACK),
    "turn": (Action.LEFT, Action.RIGHT),
    "sidestep": (Action.SIDESTEP_LEFT, Action.SIDESTEP_RIGHT),
    "fire": (Action.FIRE,),
    "parry": (Action.PARRY,),
    "use gear": (Action.USE,),
    "wait": (Action.WAIT,),
    "watch another": (Action.LEFT, Action.RIGHT),
}
CARD_TOP = 14
CLASSIC_VERBS = ("move", "turn", "fire", "wait")
TACTICS_VERBS = ("move", "turn", "sidestep", "fire", "parry", "use gear", "wait")


class Status(NamedTuple):
    """What a person is waiting for."""

    words: str
    is_yours: bool = True  # to do something about


@lru_cache(maxsize=8)
def key_hints(keys: tuple[str, ...], verbs: tuple[str, ...] = CLASSIC_VERBS) -> tuple[Hint, ...]:
    """`keys` is by action."""
    return tuple((tuple(keys[action] for action in VERBS[verb]), verb) for verb in verbs)


def footer_verbs(options: Options) -> tuple[str, ...]:
    """In tactics, the gun, parry and gear show their own keys."""
    if not options.people:
        return ("watch another",)
    return ("move", "turn", "sidestep") if options.is_tactics else CLASSIC_VERBS


def paint_footer(canvas: Canvas, area: Rect, keys: tuple[Hint, ...]) -> None:
    """As many as fit, so that none runs under the chart."""
    while keys and widgets.hints_width(canvas, keys) > area.width:
        keys = keys[:-1]
    widgets.hints(canvas, keys, (area.right, area.centre[1]), align=1)


def paint_count(canvas: Canvas, centre: Point, count: int) -> None:
    plate(canvas, Rect.around(centre, 96, 96), colours.GEM, radius=48)
    canvas.text(str(count), centre, TITLE._replace(size=64), colours.GEM, align=0.5)


def paint_status(canvas: Canvas, view: Rect, status: Status, seat: int) -> None:
    centre = view.centre[0], view.centre[1] + 44
    words = widgets.fitted(canvas, status.words, SMALL, view.width - 60)
    area = Rect.around(centre, canvas.width_of(words, SMALL) + 24, 30)
    plate(canvas, area, colours.RACERS[seat] if status.is_yours else RULE, radius=15)
    canvas.text(words, centre, SMALL, TEXT if status.is_yours else QUIET, align=0.5)


def card_in(view: Rect, width: float, height: float) -> Rect:
    """There is one place for a card, which leaves the floor and your own ship clear."""
    return Rect(view.centre[0] - width / 2, CARD_TOP, width, height)


def paint_opening(
    canvas: Canvas, view: Rect, keys: tuple[str, ...], options: Options, instrument: str
) -> None:
    if briefing := briefing_of(options):
        _paint_briefing(canvas, view, keys, briefing)
        return
    if options.is_tactics:
        _paint_tactics_opening(canvas, card_in(view, 600, 132), keys, options)
        return
    area = card_in(view, 540, 160)
    middle = area.centre[0]
    plate(canvas, area, NEON, radius=12)
    canvas.text(how_to_win(options), (middle, area.top + 32), HEADING, colours.GEM, align=0.5)
    pace = "Everyone moves at once" if len(options.people) > 1 else "Nothing moves until you do"
    rule = options.rule_set.opening.format(
        pace="The clock waits for nobody" if options.is_live else pace
    )
    canvas.text(rule, (middle, area.top + 68), BODY, TEXT, align=0.5)
    widgets.hints(canvas, key_hints(keys), (middle, area.top + 134), align=0.5)

    y = area.top + 99
    x = (
        canvas.text(
            f"On the {instrument}:", (area.left + (38 if options.has_gem else 104), y), SMALL, QUIET
        )
        + 20
    )
    if options.has_gem:
        canvas.shape((x, y), (16, 16), colours.GEM, outline=2)
        x = canvas.text("holds the gem", (x + 14, y), SMALL, colours.GEM) + 24
    for kind in options.rule_set.crates:
        icons.paint_crate(canvas, (x, y), kind)
        x = canvas.text(kind.name, (x + 11, y), SMALL, Colour.hex(kind.colour)) + 22
    canvas.icon(ARROW, (x, y), 15, colours.RACERS[1])
    canvas.text("ship", (x + 12, y), SMALL, colours.RACERS[1])


def _paint_tactics_opening(
    canvas: Canvas, area: Rect, keys: tuple[str, ...], options: Options
) -> None:
    middle = area.centre[0]
    plate(canvas, area, NEON, radius=12)
    canvas.text(how_to_win(options), (middle, area.top + 30), HEADING, colours.GEM, align=0.5)
    rule = "A ship’s attack shows in red a turn ahead, and then hits whoever is there."
    if not options.ships:
        rule = "A parry beats a bolt, a sidestep dodges one, and a gun needs a move to cool."
    canvas.text(rule, (middle, area.top + 66), SMALL, TEXT, align=0.5)
    verbs = ("move", "turn", "sidestep", "wait")
    widgets.hints(canvas, key_hints(keys, verbs), (middle, area.top + 104), align=0.5)


def _paint_briefing(canvas: Canvas, view: Rect, keys: tuple[str, ...], briefing: Briefing) -> None:
    width = min(max(canvas.width_of(briefing.news, SMALL) + 36, 400), view.width - 310)
    lines = widgets.wrap(canvas, briefing.news, SMALL, width - 24)
    area = card_in(view, width, 56 + 21 * len(lines) + 32 * bool(briefing.verbs))
    middle = area.centre[0]
    plate(canvas, area, NEON, radius=12)
    canvas.text(
        briefing.goal, (middle, area.top + 26), LARGE._replace(size=26), colours.GEM, align=0.5
    )
    for row, line in enumerate(lines):
        canvas.text(line, (middle, area.top + 57 + 21 * row), SMALL, TEXT, align=0.5)
    widgets.hints(canvas, key_hints(keys, briefing.verbs), (middle, area.bottom - 22), align=0.5)


def _advice_in_tactics(report: Report, tips: bool) -> str | None:
    own = {event.kind for event in report.events if event.seat == report.seat}
    if any(shot.kind is Kind.KILL for shot in report.shots_at_you()):
        return None if report.is_out(report.seat) else "Destroyed! You are back, whole and cool"
    if Kind.GEAR in own and report.you.gear:
        return f"{GEARS[report.you.gear - 1].capitalize()}: {GEAR_DOES[report.you.gear].lower()}"
    if not (rule_set := report.options.rule_set).returns:
        for hull, racer in zip(report.options.seat_hulls, report.racers, strict=True):
            if hull.wounded and racer and rule_set.edge_from - report.turn > 5:
                return (hull.wounded if hull.is_wounded(racer.shield) else hull).about
        if 0 < (turns := rule_set.edge_from - report.turn) <= 5:
            return f"The edge closes in {counted(turns, 'turn')}"
    if report.options.hides_gem and tips and not report.you.gems and not report.under_gem:
        return "Stand under the gem" if report.gem else "The gem is in the yellow box. Look for it"
    return None


def advice_for(
    report: Report,
    tips: bool,
    half_view: float,
    box_is_known: bool = False,
    has_chart: bool = False,
) -> str | None:
    """What became of you if you were destroyed, or else the way to the gem.

    `half_view` is the degrees that the screen shows to each side.
    """
    you, instrument = report.you, "chart" if has_chart else "radar"
    fell = f"The {'chart’s cross' if has_chart else 'radar’s line'} shows where you fell"
    if report.options.is_tactics:
        return _advice_in_tactics(report, tips)
    if any(shot.kind is Kind.KILL for shot in report.shots_at_you()):
        if any(e.kind is Kind.PLUNDER and e.victim == report.seat for e in report.events):
            return f"Destroyed, and robbed of a gem! {fell}"
        kept = (
            " You keep your gems."
            if report.options.has_gem and not report.options.rule_set.steals
            else ""
        )
        return f"Destroyed!{kept} {fell}"
    if not report.options.has_gem:
        is_new = tips and not you.kills
        return "Get a ship in your row, best from its side or rear, and fire" if is_new else None
    is_new = tips and not you.gems
    if report.under_gem:
        return (
            "It bobs. Wait here until it sinks below the line"
            if is_new and turns_until_reach(report.turn)
            else None
        )
    if report.gem_degrees is not None and report.gem_degrees <= half_view:
        return "There is the gem. Go and stand under it" if is_new else None
    if report.is_in_box:
        return "You are in the yellow box. Look around for the gem"
    if not is_new:
        return None
    if box_is_known and not (report.box_on_radar or has_chart):
        return "Turn toward the yellow pointer on your radar"
    if report.box_on_radar or box_is_known:
        return f"The gem is somewhere in the yellow box on your {instrument}"
    return f"Turn and explore until a yellow box shows on your {instrument}"


def paint_advice(canvas: Canvas, view: Rect, advice: str, has_gem: bool) -> None:
    centre = card_in(view, 0, 36).centre
    icon = icons.GEM if has_gem else icons.KILL
    area = Rect.around(centre, canvas.width_of(advice, BODY) + 62, 36)
    plate(canvas, area, RULE, radius=18)
    canvas.icon(icon, (area.left + 24, area.centre[1] - 1), 16, colours.GEM)
    canvas.text(advice, (area.left + 42, area.centre[1]), BODY, TEXT)
