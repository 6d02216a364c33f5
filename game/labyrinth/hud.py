"""The level's name, the clock, prompts, and the result with its map."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import partial

from engine import Colour
from engine.colour import BLACK, WHITE
from engine.frame import Frame, Inset
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Point, Rect, Size
from engine.scene.picture import Picture
from engine.stopwatch import part
from game.common import angles, widgets
from game.common.goals import best_medal
from game.common.player import Best, Player
from game.common.runs.ending import CARD, Card, Ending, card_at, clock_text, paint_card, standing
from game.common.runs.rules import RATE, Events
from game.common.text import plain
from game.common.widgets import BODY, HEADING, LARGE, SMALL, TEXT, fitted
from game.labyrinth.chart import INKS, SHORTEST, WALKED, chart_size, paint_chart
from game.labyrinth.controls import key_hints
from game.labyrinth.emblems import ARROW, FLAME, THUMB
from game.labyrinth.medals import medals_for
from game.labyrinth.recording import Trail
from game.labyrinth.state import REACHES, UNIT, Kind, State
from game.labyrinth.view.props import EMBER
from game.maze.choosing import Chosen
from game.maze.grid import CRATE, FENCE
from game.maze.routes import route_length

SHADE = BLACK.faded(0.55)
KEYS_TICKS = 12 * RATE
REMARK_TICKS = 5 * RATE // 2
TEACHING_LEVELS = 3
_REMARKS = {
    Kind.MARKED: "A marker lies here, pointing the way you face",
    Kind.UNMARKED: "Marker picked up",
    Kind.HINTED: "Follow the green lights. This run sets no record",
}


class Dashboard:
    def __init__(self, chosen: Chosen, trail: Trail, player: Player) -> None:
        self.keys: tuple[str, ...] = ()  # by binding, while a person is playing
        self.ending: Ending | None = None
        self.table: Sequence[Best] = ()  # before this run
        self._chosen, self._level, self._trail, self._player = chosen, chosen.level, trail, player
        self._hud = Hud()
        self._chart = Picture()
        self._charted: object = None  # what the chart shows

    @property
    def best(self) -> int | None:
        """In ticks."""
        return self.table[0].rank[0] if self.table and self.table[0].rank else None

    def begin(self, state: State) -> None:
        self._state, self._remark, self._remark_ends = state, "", 0
        self._is_over = state.square in self._level.goals

    def show(self, state: State, events: Events, now: float) -> None:
        self._state = state
        for event in events:
            self._is_over |= event is Kind.FINISHED
            if event in _REMARKS:
                self._remark, self._remark_ends = _REMARKS[event], state.tick + REMARK_TICKS

    @part("hud")
    def paint(self, frame: Frame, size: Size, shows_map: bool) -> None:
        frame.huds = [hud := self._hud]
        hud.begin(widgets.hud_scale(size, self._player.settings.hud_size), Rect(0, 0, *size))
        screen, state = hud.screen, self._state
        if self._is_over or shows_map:
            self._paint_map(frame, hud, screen)
            return
        top = 10 if self.keys else 84  # clear of the viewer's controls
        hud.show(_paint_title, top, plain(self._chosen.name), self.best, state.reach)
        hud.show(_paint_clock, top, clock_text(state.tick, 1))
        if words := self._words():
            hud.show(_paint_remark, screen, words)
        if self.keys and state.tick < KEYS_TICKS:
            hud.show(widgets.paint_keys, screen, key_hints(self.keys))

    def _words(self) -> str:
        state, level = self._state, self._level
        if state.tick < self._remark_ends:
            return self._remark
        if not self.keys:
            return ""
        if not state.tick:
            return self._chosen.note or "Find the thumbs-up sign. The clock starts when you move"
        facing = angles.radians(state.heading)
        x, y = state.x / UNIT + 0.8 * math.sin(facing), state.y / UNIT - 0.8 * math.cos(facing)
        ahead = level.at(math.floor(x), math.floor(y))
        if self._chosen.options.bundled <= TEACHING_LEVELS and not state.feet:
            advice = {
                CRATE: f"{self.keys[8]} jumps onto a crate",
                FENCE: "A fence: find a way round",
            }
            return advice.get(ahead, "")
        return ""

    def _paint_map(self, frame: Frame, hud: Hud, screen: Rect) -> None:
        x, y = screen.centre[0], screen.centre[1] + (0 if self.keys else 36)
        beside = CARD[0] + 24 if self._is_over else 0
        tall = screen.height - (110 if self.keys else 170)
        room = (
            round(min(screen.width - beside - 60, 1.4 * tall) * hud.scale),
            round(tall * hud.scale),
        )
        entered = bisect(self._trail, self._state.tick, key=lambda entry: entry[0])
        if self._charted != (room, entered):
            self._charted, walked = (room, entered), [square for _, square in self._trail[:entered]]
            self._chart.paint(partial(paint_chart, self._level, walked, room))
        width, height = chart_size(self._level, room)
        left = round((x - beside / 2) * hud.scale - width / 2)
        top = round((y - 14) * hud.scale - height / 2)
        pixels = Rect(left, top, width, height)
        frame.insets = [Inset(self._chart, pixels, 6 * hud.scale)]
        area = pixels.scaled(1 / hud.scale)
        pitch, state = area.width / self._level.width, self._state

        def place(x: float, y: float) -> Point:
            return area.left + x * pitch, area.top + y * pitch

        goal = state.square if self._is_over else self._level.goals[0]
        ends = (place(x + 0.5, y + 0.5) for x, y in (self._level.start, goal))
        hud.show(_paint_legend, area, *ends)
        if self._is_over:
            card = card_at((area.right + 24 + CARD[0] / 2, y), has_buttons=bool(self.keys))
            hud.show(paint_card, card, self._card(entered - 1))
            if self.ending:
                self.ending.paint(hud, card, EMBER, frame.time)
        else:
            hud.show(
                _paint_walker, place(state.x / UNIT, state.y / UNIT), angles.radians(state.heading)
            )

    def _card(self, walked: int) -> Card:
        ticks, hinted = self._state.tick, self._state.hint_ends > 0
        is_best = not hinted and (self.best is None or ticks < self.best)
        best = ticks if is_best else self.best
        rows = (
            ("Time", clock_text(ticks)),
            *([("Your best", clock_text(best) if best else "–")] if self.keys else []),
            ("Squares walked", f"{walked:,}"),
            ("Shortest way", f"{route_length(self._level):,}"),
        )
        remark = standing((ticks,), self.table) if self.keys else ""
        remark = "You used a hint, so it sets no record." if hinted else remark
        medal = () if hinted else best_medal(medals_for(self._chosen.options.bundled, (ticks,)))
        return Card("You found it", plain(self._chosen.name), rows, remark, EMBER, medal)


def _paint_title(canvas: Canvas, top: float, name: str, best: int | None, reach: int) -> None:
    name = fitted(canvas, name, BODY, 330)
    width = max(canvas.width_of(name, BODY) + 24, 222)
    canvas.box(Rect(10, top, width, 70), SHADE, radius=10)
    canvas.text(name, (22, top + 18), BODY, TEXT.faded(0.9))
    canvas.icon(FLAME, (140, top + 39), 14, EMBER)
    canvas.text(f"range {REACHES[reach]:.0f}", (151, top + 39), SMALL, EMBER)
    if best:
        canvas.text(f"best {clock_text(best, 1)}", (134, top + 58), SMALL, TEXT.faded(0.85))


def _paint_clock(canvas: Canvas, top: float, time: str) -> None:
    canvas.text(time, (22, top + 47), HEADING, TEXT)


def _paint_remark(canvas: Canvas, screen: Rect, words: str) -> None:
    words = fitted(canvas, words, LARGE, screen.width - 60)
    centre = (screen.centre[0], screen.bottom - 80)
    canvas.box(Rect.around(centre, canvas.width_of(words, LARGE) + 32, 38), SHADE, radius=10)
    canvas.text(words, centre, LARGE, TEXT, align=0.5)


def _paint_legend(canvas: Canvas, area: Rect, start: Point, goal: Point) -> None:
    canvas.box(area.grown(2), EMBER.dimmed(0.7), radius=8, outline=2)
    canvas.disc(start, 7, WHITE)
    canvas.disc(start, 5, WALKED)
    canvas.disc(goal, 13, Colour.hex(0x14693D))
    canvas.icon(THUMB, goal, 18, Colour.hex(0xFFD54A))
    x, y = area.centre[0] - 210, area.bottom + 24
    canvas.box(Rect(x - 14, y - 14, 436, 28), BLACK.faded(0.8), radius=8)
    for colour, name in ((WALKED, "your path"), (SHORTEST, "the shortest")):
        canvas.line((x, y), (x + 26, y), 4, colour.toward(WHITE, 0.2))
        x = canvas.text(name, (x + 36, y), SMALL, TEXT) + 18
    for letter, name in ((CRATE, "crate"), (FENCE, "fence")):
        canvas.box(Rect(x, y - 6, 12, 12), INKS[letter])
        x = canvas.text(name, (x + 18, y), SMALL, TEXT) + 18


def _paint_walker(canvas: Canvas, at: Point, heading: float) -> None:
    canvas.icon(ARROW, at, 22, BLACK, heading)
    canvas.icon(ARROW, at, 15, WHITE, heading)
