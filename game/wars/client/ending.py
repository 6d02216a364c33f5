"""The end of any game: a card with the result and the way on, and the match sheet beside it."""

import math
from collections.abc import Sequence

from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.input.events import Event, PointerDown, Press
from engine.input.prompts import Prompts
from engine.rect import Rect
from game.common.runs.ending import Button, Card, Ending, card_at, paint_card
from game.common.widgets import (
    LABEL,
    NEON,
    NIGHT,
    QUIET,
    RULE,
    SMALL,
    STRONG,
    TEXT,
    fitted_name,
    plate,
)
from game.wars.client import colours
from game.wars.client.finale import Finale
from game.wars.client.hud.icons import MARKS
from game.wars.client.hud.standings import leaders, paint_standings
from game.wars.client.hud.table import Row, rows_of
from game.wars.client.recap import Recap
from game.wars.client.words import counted, goal
from game.wars.knowledge.report import Report
from game.wars.messages import History, Standings
from game.wars.rules.options import Options
from game.wars.rules.terms import LAST_CHALLENGE

DELAY = 0.6  # lets the last move be seen
FINALE_DELAY = 1.6
STILL_FIRING = 1.4  # seconds more for which the buttons ignore a screen that people share
STILL_PLAYING = 0.4  # seconds of the recap that no key skips
REPLAY_BAR = 86  # the room at the top that a replay's controls need
SHEET_WIDTH = 450
GAP = 10
NAME_WIDTH = 132


class EndScreen:
    """Whoever runs the match may add to its card, and give it buttons."""

    buttons: Ending | None = None
    recap: Recap | Finale | None = None  # which comes first, until it is over or skipped
    finale: Finale | None = None  # whose picture stays behind the card
    is_shared = False

    def __init__(self, card: Card, names: tuple[str, ...], is_a_loss: bool, now: float) -> None:
        self.card, self._names, self._is_a_loss, self._began = card, names, is_a_loss, now

    @property
    def has_sheet(self) -> bool:
        return False

    def paint_sheet(self, hud: Hud, area: Rect) -> None:
        """Beside the card."""

    def offer(self, buttons: Sequence[Button], prompts: Prompts) -> None:
        self.buttons = Ending(
            buttons, prompts, self._began + (STILL_FIRING if self.is_shared else 0)
        )

    def wait_for_recap(self, now: float) -> None:
        """Keeps the card back, in a frame for which that is not ready."""
        self._began = max(self._began, now - DELAY / 2)

    def look_back(self, reports: Sequence[Report]) -> None:
        if reports and not self.finale:
            self.recap = Recap(reports, self._names, self._began + DELAY)

    def celebrate(self, heading: str, line: str) -> None:
        """In the recap's place."""
        self.recap = self.finale = Finale(heading, line, self._began + FINALE_DELAY)

    def is_looking_back(self, now: float) -> bool:
        return bool(self.recap and now < self.recap.ends)

    def handle(self, event: Event, now: float) -> None:
        """A key that skips the recap presses no button."""
        if self.recap and now < self.recap.ends:
            if isinstance(event, Press | PointerDown) and now > self.recap.begins + STILL_PLAYING:
                self.recap = None
        elif self.buttons:
            self.buttons.handle(event, now)

    def paint(self, hud: Hud, view: Rect, now: float, is_calm: bool) -> None:
        if now < self._began + DELAY:
            return
        if self.recap and now < self.recap.ends:
            self.recap.paint(hud, hud.screen, now, is_calm)
            return
        card = card_at(view.centre, has_buttons=bool(self.buttons or self.has_sheet))
        shift = (SHEET_WIDTH + GAP) / 2 if self.has_sheet else 0
        card = card._replace(
            left=card.left - shift, top=max(card.top, 6 if self.has_sheet else REPLAY_BAR)
        )
        hud.show(_paint_surround, view, card, self.card, self._is_a_loss)
        hud.show(paint_card, card, self.card)
        if self.has_sheet:
            self.paint_sheet(hud, card._replace(left=card.right + GAP, width=SHEET_WIDTH))
        if self.buttons:
            self.buttons.paint(hud, card, NEON if self._is_a_loss else self.card.colour, now)


class MatchEnd(EndScreen):
    history: History | None = None
    standings: Standings | None = None  # of a series
    next_round_at = math.inf

    def __init__(
        self,
        report: Report,
        names: tuple[str, ...],
        you: int | None,
        now: float,
        away: tuple[int, ...] = (),
    ) -> None:
        assert report.winner is not None
        self._options = options = report.options
        self.is_shared = you is None and bool(options.people)
        self._rows = rows_of(report, names, ("",) * len(names))
        side = options.sides[report.winner]
        winner = names[report.winner] + ("’s team" if len(side) > 1 else "")
        if set(side) <= set(away):
            heading, colour = "No win for a stand-in", QUIET
        elif you is None:
            heading, colour = f"{winner} wins", colours.RACERS[report.winner]
        elif you in side:
            heading, colour = "Your team wins" if len(side) > 1 else "You win", colours.GEM
        else:
            heading, colour = f"Beaten by {winner}", QUIET
        standings = tuple(
            (row.name, counted(row.gems if options.has_gem else row.kills, options.rule_set.prize))
            for row in self._rows[:4]
        )
        summary = f"{goal(options).capitalize()} in {counted(report.turn, 'turn')}"
        if not options.rule_set.returns:
            summary = f"The last flying, after {counted(report.turn, 'turn')}"
        ends_the_tour = options.challenge == LAST_CHALLENGE and you in side
        card = Card(
            "The tour is yours" if ends_the_tour else heading, summary, standings, "", colour
        )
        super().__init__(card, names, you is not None and you not in side, now)
        if ends_the_tour:
            self.celebrate("THE TOUR IS YOURS", "You have beaten the three masters on the summit")

    @property
    def has_sheet(self) -> bool:
        return bool(self.history or self.standings)

    def show_standings(self, standings: Standings, now: float) -> None:
        """They take the match sheet's place."""
        is_new, self.standings = not self.standings, standings
        self.next_round_at = now + standings.seconds if standings.next else math.inf
        if is_new and (champions := standings.champions):
            winner = standings.rows[champions[0]].name + "’s team" * (len(champions) > 1)
            rounds = f"The series, in {counted(standings.round, 'round')}"
            colour = colours.RACERS[champions[0]]
            self.card = self.card._replace(
                heading=f"{winner} wins",
                colour=colour,
                subheading=rounds,
                rows=leaders(standings),
            )
            self._is_a_loss = False
            self.celebrate(f"{winner} wins".upper(), rounds)

    def paint_sheet(self, hud: Hud, area: Rect) -> None:
        if self.standings:
            hud.show(paint_standings, area, self.standings.rows, self.standings.to)
        elif self.history:
            hud.show(_paint_sheet, area, self._rows, self._options, self.history)


def _paint_surround(canvas: Canvas, view: Rect, area: Rect, card: Card, is_a_loss: bool) -> None:
    """A loss dims the arena, and anything else glows."""
    canvas.box(view, NIGHT.faded(0.7 if is_a_loss else 0.3))
    if not is_a_loss:
        canvas.box(area.grown(4), card.colour.faded(0.4), radius=20, blur=44)
    canvas.box(area, NIGHT, radius=14)


def _paint_sheet(
    canvas: Canvas, area: Rect, rows: tuple[Row, ...], options: Options, history: History
) -> None:
    """`rows` are ranked."""
    canvas.box(area, NIGHT, radius=14)
    plate(canvas, area, RULE, radius=14)
    height = 40 + min(30 * len(rows), 184)
    grid = Rect(area.left + 20, area.top + 20, area.width - 40, height)
    _paint_kills(canvas, grid, rows, history)
    top = grid.bottom + 20
    graph = Rect(grid.left + 22, top, grid.width - 60, area.bottom - top - 8)
    _paint_scores(canvas, graph, options, history)


def _paint_kills(canvas: Canvas, area: Rect, rows: tuple[Row, ...], history: History) -> None:
    left = area.left + NAME_WIDTH + 56
    most = max(map(max, history.kills)) or 1
    across = (area.right - left) / len(rows)
    down = (area.height - 40) / len(rows)
    canvas.text("WINS", (left - 32, area.top + 27), LABEL, QUIET, align=0.5)
    canvas.text("DESTROYED", ((left + area.right) / 2, area.top + 4), LABEL, QUIET, align=0.5)
    for index, row in enumerate(rows):
        colour = colours.RACERS[row.seat]
        y = area.top + 40 + (index + 0.5) * down
        canvas.icon(MARKS[row.seat], (left + (index + 0.5) * across, area.top + 27), 14, colour)
        canvas.icon(MARKS[row.seat], (area.left + 7, y), 14, colour)
        name = fitted_name(canvas, row.name, STRONG, NAME_WIDTH - 12)
        canvas.text(name, (area.left + 21, y), STRONG, colour)
        wins = history.wins[row.seat]
        canvas.text(str(wins), (left - 32, y), STRONG, colours.GEM if wins else QUIET, align=0.5)
        for column, victim in enumerate(rows):
            kills = history.kills[row.seat][victim.seat]
            centre = left + (column + 0.5) * across, y
            if victim is not row:
                shade = colour.faded(0.12 + 0.4 * kills / most) if kills else RULE.faded(0.25)
                canvas.box(Rect.around(centre, across - 3, down - 3), shade, radius=4)
                canvas.text(str(kills or ""), centre, STRONG, TEXT, align=0.5)


def _paint_scores(canvas: Canvas, area: Rect, options: Options, history: History) -> None:
    """A stepped line for each side. They are set a little apart, and the winner's is boldest."""
    heading = f"{options.rule_set.prize}s over time".upper()
    canvas.text(heading, (area.centre[0], area.top + 4), LABEL, QUIET, align=0.5)
    turns = max(history.scores[-1][0], 1)
    foot = area.bottom - 34
    most = max(options.to if options.rule_set.returns else 1, *history.scores[-1][1])
    rise = (area.height - 62) / most
    for score in range(most, -1, -int(1 + 17 // rise)):
        canvas.box(Rect(area.left, foot - score * rise, area.width, 0.6), RULE)
        canvas.text(str(score), (area.left - 10, foot - score * rise), SMALL, QUIET, align=1)
    canvas.text(f"turn {turns}", (area.right, foot + 22), SMALL, QUIET, align=1)
    sides = sorted(dict.fromkeys(options.sides), key=lambda side: history.scores[-1][1][side[0]])
    for index, (seat, *_) in enumerate(sides):
        colour = colours.RACERS[seat]
        zero = foot + 2.2 * (index - (len(sides) - 1) / 2)
        x, y = area.left, zero
        width, ink = (3.6, colour) if index == len(sides) - 1 else (1.8, colour.dimmed(0.72))
        for turn, scores in history.scores:
            step = area.left + area.width * turn / turns, zero - scores[seat] * rise
            if step[1] != y or turn == turns:
                canvas.line((x, y), (step[0], y), width, ink)
                canvas.line((step[0], y), step, width, ink)
                x, y = step
        canvas.icon(MARKS[seat], (x + 12 + 9 * (index % 3), y), 12, colour)
