"""The dashboard: mirror, minimap, score and time, and the result."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.audio.placing import heard_from
from engine.colour import WHITE
from engine.hud.canvas import Canvas, Font
from engine.hud.fonts import Weight
from engine.hud.hud import Hud
from engine.rect import Point, Rect, Size
from engine.stopwatch import part
from game.common import widgets
from game.common.goals import best_medal
from game.common.player import Best
from game.common.runs.ending import CARD, Card, Ending, card_at, clock_text, paint_card, standing
from game.common.runs.rules import RATE, Events
from game.common.text import plain
from game.common.widgets import LABEL, LARGE, SMALL, fitted
from game.hover import windscreen
from game.hover.colours import AQUA, CHERRY, CONSOLE, CREAM, LIME, NAVY, SUN
from game.hover.controls import key_hints
from game.hover.cues import LAST_SECONDS
from game.hover.emblems import CRAFT, STAR
from game.hover.medals import medals_for
from game.hover.rules import Rules
from game.hover.state import BUMP_COST, FIRST_SCORE, POINTS_A_SECOND, Kind, Outcome, State
from game.hover.view.stage import Cameras
from game.maze.choosing import Chosen

CONSOLE_HEIGHT, MAP_SIZE, MIRROR, DIAL = 104, 168, (320, 92), (190, 72)
CARD_TOP = 122  # just under the mirror
DIGITS = Font(46, Weight.BOLD)
SPEED_LIGHTS = 10
PENALTY_SECONDS = 0.9
KEYS_TICKS = 4 * RATE
AIMS = {False: "Reach the flags, under the bubbles", True: "Beat your ghost to the flags"}


class Layout(NamedTuple):
    """Where each part of the dashboard goes, in HUD units."""

    scale: float
    windscreen: Rect
    mirror: Rect | None
    map: Rect

    @classmethod
    @lru_cache(maxsize=1)
    def of(cls, size: Size, percent: int, is_replay: bool, has_mirror: bool) -> "Layout":
        scale = widgets.hud_scale(size, percent)
        width, height = size[0] / scale, size[1] / scale
        beside_the_controls = (MIRROR[0] / 2 + 20, 140)
        # Where the result card cannot go under the mirror, it needs room beside it.
        is_low = height - CONSOLE_HEIGHT - CARD[1] < CARD_TOP - 10
        across = min(MIRROR[0], width - 2 * (CARD[0] + 32)) if is_low else MIRROR[0]
        mirror = Rect.around(
            beside_the_controls if is_replay else (width / 2, 62), across, MIRROR[1]
        )
        chart = Rect.around((width / 2, height - MAP_SIZE / 2 - 12), MAP_SIZE, MAP_SIZE)
        return cls(
            scale, Rect(0, 0, width, height - CONSOLE_HEIGHT), mirror if has_mirror else None, chart
        )

    def pixels(self, area: Rect) -> Rect:
        return Rect(*map(round, area.scaled(self.scale)))

    def dial(self, side: int) -> Rect:
        x = self.map.centre[0] + side * (MAP_SIZE / 2 + DIAL[0] / 2 + 22)
        return Rect.around((x, self.windscreen.bottom + CONSOLE_HEIGHT / 2 + 5), *DIAL)


class Dashboard:
    def __init__(self, rules: Rules, chosen: Chosen, has_ghost: bool) -> None:
        self.keys: tuple[str, ...] = ()  # by binding, while a person is playing
        self.ending: Ending | None = None
        self.table: Sequence[Best] = ()  # before this run
        self._rules, self._chosen, self._has_ghost = rules, chosen, has_ghost

    @property
    def best(self) -> tuple[int, ...] | None:
        return self.table[0].rank if self.table and len(self.table[0].rank) == 2 else None

    def begin(self, state: State) -> None:
        self._state, self._bumped = state, -math.inf

    def show(self, state: State, events: Events, now: float) -> None:
        self._state = state
        if any(event.kind is Kind.BUMPED for event in events):
            self._bumped = now

    @part("hud")
    def paint(self, hud: Hud, layout: Layout, cameras: Cameras, now: float, flashes: bool) -> None:
        state, rules, above, glass = self._state, self._rules, cameras.above, layout.windscreen
        half_width = cameras.ahead.lens(glass.width / max(glass.height, 1)).half_extent[0]
        best = -self.best[0] if self.best else None
        hud.show(_paint_console, layout, plain(self._chosen.name), best)
        counting_down = -((state.clock - rules.time_limit) // RATE)
        seconds = rules.seconds_left(state) if state.outcome else counting_down
        hud.show(_paint_dials, layout, rules.score(state), seconds)
        speed = math.hypot(state.east, state.south) / rules.tunables.top_speed * (not state.outcome)
        hud.show(_paint_speed, layout, round(speed * SPEED_LIGHTS), state.lock > 0)
        right, ahead = heard_from((0, 0), above.heading, (state.east, state.south))
        if (
            share := round(min(2 * math.hypot(right, ahead) / rules.tunables.top_speed, 1), 1)
        ) and not state.outcome:
            hud.show(windscreen.paint_drift, layout.map, round(math.atan2(right, ahead), 1), share)
            if ahead > 0 and layout.mirror:
                across = min(max(right / ahead / half_width, -1), 1)
                hud.show(windscreen.paint_course_mark, layout.windscreen, round(across, 3), share)
        goal = rules.course.goal[0] + 0.5, rules.course.goal[1] + 0.5
        right, ahead = heard_from(above.position[::2], above.heading, goal)
        if math.hypot(right, ahead) > above.span / 2:
            hud.show(_paint_pointer, layout.map, round(math.atan2(right, ahead), 2))
        if (spent := (now - self._bumped) / PENALTY_SECONDS) < 1:
            if spent < 0.5 and flashes:
                hud.show(windscreen.paint_bump, layout.windscreen, 1 - 2 * spent)
            hud.show(_paint_penalty, layout.dial(-1), spent)
        if state.outcome:
            card = card_at((layout.map.centre[0], layout.windscreen.centre[1]), bool(self.keys))
            aside = min(card.left + 350, layout.windscreen.right - card.width - 14)
            top = min(max(card.top, CARD_TOP), layout.windscreen.bottom - card.height + 10)
            card = card._replace(left=aside, top=top)
            hud.show(paint_card, card, self._card())
            if self.ending:
                self.ending.paint(hud, card, SUN, now)
        elif self.keys and state.clock < KEYS_TICKS:
            above_the_map = layout.windscreen.bottom - layout.map.top + 76
            hud.show(widgets.paint_keys, layout.windscreen, key_hints(self.keys), above_the_map)
            if not state.clock:
                aim = f"{AIMS[self._has_ghost]}. Each bump costs {BUMP_COST}"
                hud.show(_paint_remark, layout.windscreen, self._chosen.note or aim)

    def _card(self) -> Card:
        state, rules = self._state, self._rules
        score, won = rules.score(state), state.outcome is Outcome.WON
        bonus = POINTS_A_SECOND * rules.seconds_left(state) * won
        is_best = won and (not self.best or (-score, state.clock) < self.best)
        lost = min(BUMP_COST * state.bumps, FIRST_SCORE)
        rows = (
            ("Score", f"{score:,}"),
            ("To start with", f"{FIRST_SCORE:,}"),
            (f"{state.bumps} bump{'s' * (state.bumps != 1)}", f"−{lost:,}" if lost else "0"),
            (f"{rules.seconds_left(state)} seconds left", f"+{bonus}"),
        )
        rank = (-score, state.clock)
        remark = (
            f"{standing(rank, self.table) * won} Your best is {-self.best[0]:,}."
            if self.best
            else ""
        )
        remark = "A new record, and your new ghost!" if is_best and self.keys else remark
        heading = f"Home in {clock_text(state.clock)}" if won else "Out of time"
        medal = best_medal(medals_for(self._chosen.options.bundled, rank * won))
        return Card(heading, plain(self._chosen.name), rows, remark, SUN if won else CHERRY, medal)


def _paint_console(canvas: Canvas, layout: Layout, name: str, best: int | None) -> None:
    glass, chart, mirror = layout.windscreen, layout.map, layout.mirror
    for left, right in ((0, chart.left + 1), (chart.right - 1, glass.right)):
        trim = Rect(left, glass.bottom - 3, right - left, 4)
        canvas.box(trim, NAVY)
        canvas.box(Rect(left, trim.bottom, trim.width, 7), CREAM, foot=CONSOLE.toward(CREAM, 0.3))
    for colour, grown, outline in ((NAVY, 9, 11), (CREAM, 6.5, 5)):
        canvas.box(chart.grown(grown), colour, radius=MAP_SIZE, outline=outline)
        if mirror:
            radius = mirror.height / 4 + grown
            canvas.box(mirror.grown(grown - 1), colour, radius=radius, outline=outline - 1)
    if mirror:
        canvas.box(Rect(mirror.centre[0] - 9, 0, 18, mirror.top - 6), NAVY)
    canvas.icon(CRAFT, chart.centre, 20, WHITE)
    canvas.icon(CRAFT, chart.centre, 13, CONSOLE)
    for side, label in ((-1, "SCORE"), (1, "TIME")):
        canvas.box(layout.dial(side), NAVY, radius=14)
        canvas.text(label, (layout.dial(side).left + 14, layout.dial(side).top + 16), LABEL, AQUA)
    score = layout.dial(-1)
    at, room = (score.left - 16, score.centre[1]), score.left - 28
    canvas.text(fitted(canvas, name, SMALL, room), (at[0], at[1] - 12), SMALL, NAVY, align=1)
    if best is not None:
        canvas.text(f"best {best:,}", (at[0], at[1] + 12), SMALL, NAVY, align=1)


def _paint_dials(canvas: Canvas, layout: Layout, score: int, seconds: int) -> None:
    urgency = CHERRY.toward(WHITE, 0.25) if seconds <= LAST_SECONDS else WHITE
    for side, text, colour in ((-1, f"{score:,}", SUN), (1, str(seconds), urgency)):
        dial = layout.dial(side)
        canvas.text(text, (dial.right - 14, dial.centre[1] + 7), DIGITS, colour, align=1)


def _paint_speed(canvas: Canvas, layout: Layout, lit: int, is_locked: bool) -> None:
    time = layout.dial(1)
    canvas.text("LOCKED" if is_locked else "SPEED", (time.right + 16, time.top + 12), LABEL, NAVY)
    for light in range(SPEED_LIGHTS):
        height = 14 + 3.4 * light
        area = Rect(time.right + 16 + 12.5 * light, time.bottom - 4 - height, 10, height)
        colour = CREAM if is_locked else LIME.toward(SUN, light / 7).toward(WHITE, 0.15)
        canvas.box(area, colour if light < lit else NAVY.faded(0.3), radius=3)


def _paint_pointer(canvas: Canvas, chart: Rect, bearing: float) -> None:
    """Paints a star on the map's rim, toward a goal that is off the map."""
    x, y = chart.centre
    at: Point = x + chart.width / 2 * math.sin(bearing), y - chart.width / 2 * math.cos(bearing)
    canvas.disc(at, 12, NAVY)
    canvas.icon(STAR, at, 19, SUN)


def _paint_penalty(canvas: Canvas, dial: Rect, spent: float) -> None:
    at, opacity = (dial.right - 44, dial.top - 44 - 40 * spent), min(3 * (1 - spent), 1)
    canvas.disc(at, 31, WHITE.faded(opacity))
    canvas.disc(at, 28, CHERRY.faded(opacity))
    canvas.text(f"−{BUMP_COST}", at, widgets.HEADING, WHITE.faded(opacity), align=0.5)


def _paint_remark(canvas: Canvas, glass: Rect, words: str) -> None:
    words = fitted(canvas, words, LARGE, glass.width - 60)
    centre, width = (glass.centre[0], glass.top + 146), canvas.width_of(words, LARGE) + 32
    canvas.box(Rect.around(centre, width, 38), NAVY.faded(0.9), radius=19)
    canvas.text(words, centre, LARGE, WHITE, align=0.5)
