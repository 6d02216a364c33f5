"""The screen between two stages: a row of cards, of which one is chosen."""

from collections.abc import Callable, Sequence

from engine.audio.placing import Cue
from engine.feedback import Feedback
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.input.events import Event, PointerDown, PointerMove, Press
from engine.input.prompts import Prompts
from engine.rect import Point, Rect
from game.common.actions import LEFT, RIGHT
from game.common.errors import in_words
from game.common.runs.ending import FIRST
from game.common.widgets import (
    BODY,
    HEADING,
    LABEL,
    NIGHT,
    QUIET,
    SMALL,
    STRONG,
    TEXT,
    fitted,
    hints,
)
from game.wars.client import colours
from game.wars.client.hud.roster import paint_cells
from game.wars.gauntlet.perks import FULL_SHIELD
from game.wars.gauntlet.results import last_blow_of
from game.wars.gauntlet.rules import ENTER, MEND, TAKE, Rules
from game.wars.gauntlet.screens import cards
from game.wars.gauntlet.screens.path import paint_path
from game.wars.gauntlet.standing import Phase, Standing, offers, score_of, score_of_visit
from game.wars.rules.hulls import GEAR_NAMES

WIDTH, HEIGHT = 868, 528
CARDS_TOP, CARD_HEIGHT, GAP = 138, 318, 14
ROOM_WIDTH = 410
GUARD = 0.45  # seconds for which it takes no choice, since a pad's A also fires


class Interlude:
    def __init__(
        self,
        rules: Rules,
        standing: Standing,
        choose: Callable[[int], object],
        feedback: Feedback,
        appears: float,
        opened: Sequence[str] = (),
    ) -> None:
        """`choose` is given the first byte of the command."""
        self._rules, self._standing, self._choose = rules, standing, choose
        self._feedback, self.appears = feedback, appears
        if standing.phase is Phase.OFFER:
            self._choices = [*(TAKE + n for n in range(len(offers(rules.route, standing)))), MEND]
        else:
            self._choices = [ENTER + n for n in range(len(rules.rooms_ahead(standing)))]
        self._opened = tuple(opened)
        self.selected = 0
        self._areas: list[Rect] = []  # in pixels

    def handle(self, event: Event, now: float) -> None:
        if now < self.appears:
            return
        control = event.control if isinstance(event, Press) else ""
        at = event.at if isinstance(event, PointerDown | PointerMove) else None
        pointed = next((n for n, area in enumerate(self._areas) if at and area.holds(at)), None)
        if control in LEFT + RIGHT:
            self._select((self.selected + (1 if control in RIGHT else -1)) % len(self._choices))
        elif pointed is not None:
            self._select(pointed)
        is_chosen = control in FIRST or (pointed is not None and isinstance(event, PointerDown))
        if is_chosen and now >= self.appears + GUARD:
            choice = self._choices[self.selected]
            if choice == MEND and self._standing.shield == FULL_SHIELD:
                self._feedback.cues.append(Cue("empty"))
            else:
                self._choose(choice)

    def _select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self._feedback.cues.append(Cue("turn"))

    def paint(self, hud: Hud, prompts: Prompts, now: float) -> None:
        sheet, count = Rect.around(hud.screen.centre, WIDTH, HEIGHT), len(self._choices)
        is_offer = self._standing.phase is Phase.OFFER
        width = (WIDTH - 3 * GAP) / 4 if is_offer else ROOM_WIDTH
        left = sheet.centre[0] - (count * (width + GAP) - GAP) / 2
        height = CARD_HEIGHT - (72 if self._rules.options.is_school else 20 * is_offer)
        areas = tuple(
            Rect(left + n * (width + GAP), sheet.top + CARDS_TOP, width, height)
            for n in range(count)
        )
        self._areas = [area.scaled(hud.scale) for area in areas]
        hud.show(_paint_surround, hud.screen, sheet, self._rules, self._standing)
        hud.show(_paint_offer if is_offer else _paint_fork, areas, self._rules, self._standing)
        hud.show(
            cards.paint_choice, areas[self.selected], 1 if now >= self.appears + GUARD else 0.4
        )
        moves = [((prompts.label(LEFT), prompts.label(RIGHT)), "choose")] * (count > 1)
        keys = (*moves, ((prompts.label(FIRST),), "take it" if is_offer else "fly in"))
        if self._opened:
            hud.show(_paint_opened, (sheet.centre[0], sheet.bottom - 12), self._opened)
        hud.show(hints, keys, (sheet.centre[0], areas[0].bottom + 24), align=0.5)


def _paint_surround(
    canvas: Canvas, screen: Rect, sheet: Rect, rules: Rules, standing: Standing
) -> None:
    canvas.box(screen, NIGHT.faded(0.6), foot=NIGHT.faded(0.97))
    x, y, stages = sheet.centre[0], sheet.top + 22, len(rules.route.stages)
    paint_path(canvas, (x - 18 * (stages - 1), y), 36 * (stages - 1), standing, stages)
    heading, line = _words(rules, standing)
    canvas.text(heading, (x, sheet.top + 72), HEADING._replace(size=34), TEXT, align=0.5)
    canvas.text(
        fitted(canvas, line, BODY, sheet.width), (x, sheet.top + 110), BODY, colours.GEM, align=0.5
    )
    if rules.options.is_school:
        return
    end = canvas.text("SHIELD", (sheet.left, y), LABEL, QUIET)
    paint_cells(canvas, Rect(end + 10, y - 9, 112, 18), standing.shield, FULL_SHIELD)
    points = f"{sum(score_of(standing)):,}"
    canvas.text(points, (sheet.right, y), STRONG._replace(size=24), colours.GEM, align=1)
    start = sheet.right - canvas.width_of(points, STRONG._replace(size=24)) - 10
    canvas.text("SCORE", (start, y), LABEL, QUIET, align=1)
    gear = [f"a {GEAR_NAMES[standing.gear]}"] * bool(standing.gear)
    if held := "  ·  ".join([*standing.perks, *gear]):
        words = fitted(canvas, f"You have:  {held}", SMALL._replace(size=14), sheet.width)
        canvas.text(words, (x, sheet.bottom - 12), SMALL._replace(size=14), QUIET, align=0.5)


def _paint_opened(canvas: Canvas, at: Point, opened: tuple[str, ...]) -> None:
    words = f"A feat! You can fly {in_words(opened, 'and')} in later runs"
    area = Rect.around(at, WIDTH, 26)
    canvas.box(area, NIGHT.toward(colours.GEM, 0.2), radius=13)
    canvas.text(words, at, SMALL, colours.GEM, align=0.5)


def _words(rules: Rules, standing: Standing) -> tuple[str, str]:
    visit, ahead = standing.visits[-1], rules.route.stages[standing.cleared]
    if rules.options.is_school:
        if not visit.is_cleared:
            return "Try that again", f"{last_blow_of(standing)}. In school, one hit is enough."
        return f"Well flown. On to lesson {standing.cleared + 1}", ahead.news
    if standing.phase is Phase.FORK:
        return f"{ahead.rooms[0].title}: choose a room for stage {standing.cleared + 1}", ahead.news
    room = rules.room_of(standing)
    parts = zip(score_of_visit(visit), ("room", "unhurt", "crossfire", "speed"), strict=True)
    earned = [f"+{points} {name}" for points, name in parts if points]
    prize, _ = cards.prize_in_words(room.prize)
    done = (
        f"{room.boss} has fallen, and its escort with it"
        if room.boss
        else f"Stage {standing.cleared} is clear"
    )
    return f"{done}. Take one", "   ".join([*earned, *[f"and {prize}"] * bool(prize)])


def _paint_offer(canvas: Canvas, areas: tuple[Rect, ...], rules: Rules, standing: Standing) -> None:
    for area, name in zip(areas, offers(rules.route, standing), strict=False):
        cards.paint_perk(canvas, area, name)
    cards.paint_mending(canvas, areas[-1], standing.shield, rules.route.mending)


def _paint_fork(canvas: Canvas, areas: tuple[Rect, ...], rules: Rules, standing: Standing) -> None:
    labels = ("EASIER", "HARDER") if len(areas) > 1 else ("",)
    for area, room, label in zip(areas, rules.rooms_ahead(standing), labels, strict=True):
        cards.paint_room(canvas, area, room, rules.arena_of(room), label, standing.gear)
