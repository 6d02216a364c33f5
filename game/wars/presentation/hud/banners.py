"""Words over the hall: the opening, advice for a first gem, warnings and the ending."""

import math

from engine import Colour
from engine.hud.canvas import Canvas
from engine.hud.icon import Icon
from engine.rect import Point, Rect
from game.common import widgets
from game.common.palette import NEON, NIGHT, QUIET, RULE, TEXT
from game.common.widgets import BODY, CHEVRON, HEADING, LARGE, SMALL, TITLE, Hint, plate
from game.wars.knowledge.escapes import Plan, escape_from
from game.wars.knowledge.report import Report, Threat
from game.wars.presentation import colours
from game.wars.presentation.hud import icons
from game.wars.presentation.hud.log import line_width, threat_text, write_line
from game.wars.presentation.marks import ARROW, MARKS
from game.wars.presentation.words import goal
from game.wars.rules.events import Kind
from game.wars.rules.match import Match
from game.wars.rules.terms import AHEAD, HUNT, PLUNDER, RACE, Action

STILL = "Nothing moves until you do"
RULES = {
    RACE: f"{STILL}, and anyone may shoot anyone.",
    PLUNDER: "Find them, or destroy a racer that has one and take it.",
    HUNT: f"{STILL}. Four hits destroy anyone.",
}


def key_hints(keys: tuple[str, ...]) -> tuple[Hint, ...]:
    """`keys` is by action."""
    forward, back, left, right, fire, wait = keys
    return ((forward, back), "move"), ((left, right), "turn"), ((fire,), "fire"), ((wait,), "wait")


def paint_keys(canvas: Canvas, at: Point, keys: tuple[str, ...]) -> None:
    widgets.hints(canvas, key_hints(keys), at, align=1)


def paint_count(canvas: Canvas, centre: Point, count: int) -> None:
    plate(canvas, Rect.around(centre, 96, 96), colours.GEM, radius=48)
    canvas.text(str(count), centre, TITLE._replace(size=64), colours.GEM, align=0.5)


def paint_status(canvas: Canvas, view: Rect, status: str, seat: int) -> None:
    centre, is_yours = (view.centre[0], view.centre[1] + 44), not status.startswith("Waiting")
    words = widgets.fitted(canvas, status, SMALL, view.width - 60)
    area = Rect.around(centre, canvas.width_of(words, SMALL) + 24, 30)
    plate(canvas, area, colours.RACERS[seat] if is_yours else RULE, radius=15)
    canvas.text(words, centre, SMALL, TEXT if is_yours else QUIET, align=0.5)


def paint_watching(canvas: Canvas, at: Point, keys: tuple[str, ...]) -> None:
    widgets.hints(canvas, [((keys[Action.LEFT], keys[Action.RIGHT]), "watch another")], at, align=1)


def paint_opening(
    canvas: Canvas, view: Rect, keys: tuple[str, ...], match: Match, is_under_gem: bool
) -> None:
    area = _placed(view, 540, 160, is_under_gem)
    middle = area.centre[0]
    plate(canvas, area, NEON, radius=12)
    heading = f"First {'team ' * bool(match.teams)}to {goal(match)} wins"
    canvas.text(heading, (middle, area.top + 32), HEADING, colours.GEM, align=0.5)
    rule = RULES[match.rules]
    if match.is_live or len(match.people) > 1:
        rule = rule.replace(
            STILL, "The clock waits for nobody" if match.is_live else "Everyone moves at once"
        )
    canvas.text(rule, (middle, area.top + 68), BODY, TEXT, align=0.5)
    widgets.hints(canvas, key_hints(keys), (middle, area.top + 134), align=0.5)

    y = area.top + 99
    x = (
        canvas.text("On the radar:", (area.left + (38 if match.has_gem else 104), y), SMALL, QUIET)
        + 20
    )
    if match.has_gem:
        canvas.shape((x, y), (16, 16), colours.GEM, outline=2)
        x = canvas.text("holds the gem", (x + 14, y), SMALL, colours.GEM) + 24
    canvas.shape((x, y), (11, 11), colours.ROUNDS, outline=2)
    x = canvas.text("rounds", (x + 11, y), SMALL, colours.ROUNDS) + 22
    canvas.shape((x, y), (10, 10), colours.SHIELD)
    x = canvas.text("shield", (x + 11, y), SMALL, colours.SHIELD) + 22
    canvas.icon(ARROW, (x, y), 15, colours.RACERS[1])
    canvas.text("ship", (x + 12, y), SMALL, colours.RACERS[1])


def advice_for(
    report: Report, tips: bool, half_view: float, box_is_known: bool = False
) -> str | None:
    """What became of you if you were destroyed, or else the way to the gem.

    `half_view` is the degrees that the screen shows to each side.
    """
    you = report.you
    if any(shot.kind is Kind.KILL for shot in report.shots_at_you()):
        if any(e.kind is Kind.PLUNDER and e.victim == report.seat for e in report.events):
            return "Destroyed, and robbed of a gem! The radar’s line shows where you fell"
        kept = " You keep your gems." * (report.match.rules == RACE)
        return f"Destroyed!{kept} The radar’s line shows where you fell"
    if not report.match.has_gem:
        is_new = tips and not you.kills
        return "Get a ship in your row, best from its side or rear, and fire" if is_new else None
    is_new = tips and not you.gems
    if report.under_gem:
        return "The gem bobs. Wait here until it sinks below the line" if is_new else None
    if report.gem_degrees is not None and report.gem_degrees <= half_view:
        return "There is the gem. Go and stand under it" if is_new else None
    if report.is_in_box:
        return "You are in the yellow box. Look around for the gem"
    if not is_new:
        return None
    if box_is_known and not report.box_on_radar:
        return "Turn toward the yellow pointer on your radar"
    if report.box_on_radar:
        return "The gem is somewhere in the yellow box on your radar"
    return "Turn and explore until a yellow box shows on your radar"


def paint_advice(
    canvas: Canvas, view: Rect, advice: str, has_gem: bool, is_under_gem: bool
) -> None:
    centre = _placed(view, 0, 36, is_under_gem).centre
    _paint_pill(canvas, centre, advice, colours.GEM, icons.GEM if has_gem else icons.KILL)


def _paint_pill(canvas: Canvas, centre: Point, advice: str, colour: Colour, icon: Icon) -> None:
    area = Rect.around(centre, canvas.width_of(advice, BODY) + 62, 36)
    plate(canvas, area, RULE, radius=18)
    canvas.icon(icon, (area.left + 24, area.centre[1] - 1), 16, colour)
    canvas.text(advice, (area.left + 42, area.centre[1]), BODY, TEXT)


def answers_to(report: Report, keys: tuple[str, ...]) -> tuple[Hint, ...]:
    """What you can do about the racers that have you. `keys` is by action."""
    plan, action = escape_from(report)
    if plan is Plan.NONE and action is Action.WAIT:
        return (((), "No way out. If it destroys you, you come back at once"),)
    words = {
        Plan.TAKE: "Take the gem, and win",
        Plan.STEP: "Step forward" if action is Action.FORWARD else "Step back",
        Plan.SHOOT: "Fire: you will win this duel",
        Plan.TURN_AND_STEP: "Turn, take a hit, and step forward",
        Plan.NONE: "No way out. Go down fighting",
    }
    return (((keys[action],), words[plan]),)


def _placed(view: Rect, width: float, height: float, is_under_gem: bool) -> Rect:
    """Words keep to the floor, where they hide nothing, unless the gem's instrument is there."""
    top = 18 if is_under_gem else view.bottom - 10 - height
    return Rect(view.centre[0] - width / 2, top, width, height)


def paint_warnings(
    canvas: Canvas,
    view: Rect,
    threats: tuple[Threat, ...],
    names: tuple[str, ...],
    answers: tuple[Hint, ...],
    explain: bool,
    is_under_gem: bool,
) -> None:
    x, y = view.centre
    lines = [
        (threat.seat, threat_text(threat).replace("has you", "has you in its aim"))
        for threat in threats
    ]
    tip = "It fires after your next move" * explain
    widths = [line_width(canvas, line, names, LARGE) for line in lines]
    width = max(*widths, widgets.hints_width(canvas, answers))
    area = _placed(view, width + 48, 30 * len(lines) + 46 + 22 * explain, is_under_gem)
    plate(canvas, area, colours.DANGER)
    for index, line in enumerate(lines):
        write_line(
            canvas, line, names, (x - widths[index] / 2, area.top + 24 + 30 * index), LARGE, TEXT
        )
    widgets.hints(canvas, answers, (x, area.bottom - 22), align=0.5)
    canvas.text(tip, (x, area.bottom - 49), SMALL, QUIET, align=0.5)

    for threat in threats:
        if threat.bearing != AHEAD:
            angle = threat.bearing * math.pi / 2
            for reach, opacity in ((0, 0.55), (20, 1.0)):
                centre = (x + (210 + reach) * math.sin(angle), y - (64 + reach) * math.cos(angle))
                canvas.icon(CHEVRON, centre, 44, colours.DANGER.faded(opacity), angle)


def verdict(report: Report, names: tuple[str, ...]) -> str:
    side, winner = report.match.sides[report.winner or 0], names[report.winner or 0]
    is_yours = any(names[seat] == "You" for seat in side)
    if len(side) > 1:
        return "Your team wins" if is_yours else f"{winner}’s team wins"
    return "You win" if is_yours else f"{winner} wins"


def paint_ending(
    canvas: Canvas, area: Rect, winner: int, title: str, match: Match, turns: int, opacity: float
) -> None:
    colour, middle = colours.RACERS[winner].faded(opacity), area.centre[0]
    canvas.box(area.grown(4), colour.faded(0.4), radius=20, blur=44)
    plate(canvas, area, colours.RACERS[winner], opacity, radius=16)
    canvas.box(area, colour.faded(0.16), radius=16, foot=colour.faded(0))
    icon, pitch = icons.GEM if match.has_gem else icons.KILL, min(32, 460 / match.to)
    for pip in range(match.to):
        at = middle + (pip - (match.to - 1) / 2) * pitch, area.top + 32
        canvas.icon(icon, at, pitch * 0.75, colours.GEM.faded(opacity))

    font = TITLE if canvas.width_of(title, TITLE) < area.width - 80 else TITLE._replace(size=38)
    left = middle - (canvas.width_of(title, font) + 46) / 2
    canvas.icon(MARKS[winner], (left + 16, area.top + 86), 32, colour)
    canvas.text(title, (left + 46, area.top + 86), font, colour)
    summary = f"{goal(match).capitalize()} in {turns} turns"
    canvas.text(summary, (middle, area.top + 135), LARGE, TEXT.faded(opacity), align=0.5)


def paint_surround(canvas: Canvas, view: Rect, card: Rect, is_a_win: bool) -> None:
    if is_a_win:
        canvas.box(card.grown(4), colours.GEM.faded(0.4), radius=20, blur=44)
    else:
        canvas.box(view, NIGHT.faded(0.7))
