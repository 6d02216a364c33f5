"""Puts the board on the screen, and moves the figures over it."""

import math
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.colour import WHITE as UNTINTED
from engine.frame import Inset
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Point, Rect
from game.chase import colours
from game.chase.rules import Rules
from game.chase.state import BLUE, CAT, GREY, RED, WHITE, Fate, Kind, State
from game.chase.view import figures
from game.chase.view.board import Board
from game.common.batch import Array
from game.common.easing import Easing
from game.common.runs.rules import RATE, Events
from game.maze.grid import WAYS, Square
from game.maze.routes import route

FLINCH_SECONDS, BURST_SECONDS, REVEAL_SECONDS, ROUTE_SECONDS = 0.22, 0.7, 0.5, 2.5
FIGURE_SQUARES, LEAST_FIGURE = 1.35, 17  # a mouse's size, and the least in HUD units
MOST_EXITS_SHOWN = 64
SHOWN = (Fate.RUNNING, Fate.OUT)


class Pose(NamedTuple):
    seat: int
    at: Point
    size: float
    heading: float
    wag: float
    opacity: float


class Stage:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._level = rules, rules.level
        self._pitch = 0
        self._board: Board | None = None
        self._truth: Board | None = None

    def begin(self, state: State) -> None:
        self._state = state
        self.ended = -math.inf if self._rules.winners(state) else math.inf
        self._bumped, self._eaten = [-math.inf] * 3, [-math.inf] * 3  # when, by seat
        self._headings = [runner.facing * math.pi / 2 for runner in state.runners]
        self._truth, self._turning = None, Easing(30)

    def show(self, state: State, events: Events, now: float) -> None:
        self._state = state
        for kind, seat in events:
            if kind in (Kind.BUMP, Kind.EATEN):
                (self._bumped if kind is Kind.BUMP else self._eaten)[seat] = now
        if self.ended == math.inf and self._rules.winners(state):
            self.ended, self._truth = now, None

    def insets(self, room: Rect, now: float, brightness: float, shows_truth: bool) -> list[Inset]:
        level = self._level
        pitch = max(int(min(room.width / level.width, room.height / level.height)), 1)
        if pitch != self._pitch:
            self._pitch, self._board, self._truth = pitch, None, None
        width, height, (x, y) = level.width * pitch, level.height * pitch, room.centre
        self._area = area = Rect(round(x - width / 2), round(y - height / 2), width, height)
        revealed = 1 if shows_truth else min(max(now - self.ended, 0) / REVEAL_SECONDS, 1)
        insets = []
        if revealed < 1:
            tint = UNTINTED.dimmed(brightness)
            insets.append(Inset(self._painted().picture, area, pitch / 2, tint=tint))
        if revealed:
            tint = UNTINTED.faded(revealed)
            insets.append(Inset(self._true().picture, area, pitch / 2, tint=tint))
        return insets

    def paint(self, hud: Hud, now: float, blend: float, opacity: float) -> None:
        """Paints the figures. Call it after `insets`, which decides where the board is."""
        left, top, side = (pixels / hud.scale for pixels in (*self._area[:2], self._pitch))
        size, state = max(FIGURE_SQUARES * side, LEAST_FIGURE), self._state

        def place(square: Point) -> Point:
            return left + (square[0] + 0.5) * side, top + (square[1] + 0.5) * side

        exits = tuple(map(place, self._level.goals[:MOST_EXITS_SHOWN]))
        if now >= self.ended:
            way = self._way_through()
            travelled = min(max(now - self.ended - REVEAL_SECONDS, 0) / ROUTE_SECONDS, 1)
            hud.show(_paint_route, tuple(map(place, _start_of(way, travelled))), side)
            blend = (now - self.ended) * RATE  # the rules have stopped, but not the last step
        hud.show(_paint_exits, exits, 0.9 * size, self._rules.is_shut(state), opacity)
        easing = self._turning.share(now)
        poses, bursts = [], []
        gap = math.dist(*(self._place_of(seat, now, blend) for seat in (RED, BLUE)))
        closeness = max(1 - gap, 0) * all(mouse.fate in SHOWN for mouse in state.runners[:CAT])
        for seat, runner in enumerate(state.runners):
            x, y = self._place_of(seat, now, blend)
            apart = (seat - 0.5) * 0.5 * closeness * (seat != CAT)  # or one would hide the other
            at = place((x + apart, y + apart))
            turn = runner.facing * math.pi / 2 - self._headings[seat]
            self._headings[seat] += ((turn + math.pi) % math.tau - math.pi) * easing
            if runner.fate in SHOWN:
                wag = math.sin(now * 18) if runner.wait and now < self.ended else 0.6
                poses.append(Pose(seat, at, size, self._headings[seat], wag, opacity))
            elif (spent := (now - self._eaten[seat]) / BURST_SECONDS) < 1:
                bursts.append((at, seat, spent))
        hud.show(_paint_figures, tuple(poses), tuple(bursts), size)
        cats = [pose.at for pose in poses if pose.seat == CAT]
        if under := tuple(at for at in exits for cat in cats if math.dist(at, cat) < 1.6 * size):
            hud.show(_paint_exits_on_top, under, 0.9 * size, self._rules.is_shut(state), opacity)

    def _place_of(self, seat: int, now: float, blend: float) -> Point:
        runner = self._state.runners[seat]
        behind = max(runner.wait - blend, 0) / runner.pace
        flinch = max(1 - (now - self._bumped[seat]) / FLINCH_SECONDS, 0)
        nudge = 0.4 * flinch * math.cos(2.5 * math.pi * (1 - flinch))
        (x, y), (last_x, last_y), (dx, dy) = runner.square, runner.came_from, WAYS[runner.facing]
        return x + (last_x - x) * behind + dx * nudge, y + (last_y - y) * behind + dy * nudge

    def _painted(self) -> Board:
        """The colour that the first coat has least of is the one that is given a shape."""
        is_white_ground = self._rules.options.maze == "invisible"
        paint = self._state.paint
        if not self._board or paint is not self._shown_paint:
            squares = np.frombuffer(paint, np.uint8).reshape(self._level.array.shape)
            is_figure: Array = squares == (GREY if is_white_ground else WHITE)
            shades = (colours.WHITE, colours.GREY)[:: -1 if is_white_ground else 1]
            self._board = self._board or Board(is_figure, self._pitch, *shades)
            self._board.repaint(is_figure)
            self._shown_paint: bytes = paint
        return self._board

    def _true(self) -> Board:
        if not self._truth:
            winners = self._rules.winners(self._state)
            walls = colours.of_winners(winners).dimmed(0.8) if winners else colours.GREY
            self._truth = Board(self._level.passable, self._pitch, colours.WHITE, walls)
            starts = [seat for seat in (*winners, *self._rules.options.contestants) if seat != CAT]
            self._way = list(route(self._level, self._rules.maze.starts[starts[0]]))
        return self._truth

    def _way_through(self) -> list[Square]:
        self._true()
        return self._way


def _start_of(way: list[Square], share: float) -> list[Point]:
    """The corners of its first part."""
    whole, part = divmod(share * (len(way) - 1), 1)
    last, following = way[int(whole)], way[min(int(whole) + 1, len(way) - 1)]
    turns = zip(way[: int(whole)], way[1:], way[2:], strict=False)
    corners = [
        here for before, here, after in turns if before[0] != after[0] and before[1] != after[1]
    ]
    tip = last[0] + (following[0] - last[0]) * part, last[1] + (following[1] - last[1]) * part
    return [way[0], *corners, tip] if share else []


def _paint_route(canvas: Canvas, corners: tuple[Point, ...], side: float) -> None:
    for width, colour in ((0.5, colours.ROUTE.dimmed(0.6)), (0.34, colours.ROUTE)):
        for start, end in pairwise(corners):
            canvas.line(start, end, width * side, colour)


def _paint_exits(
    canvas: Canvas, exits: tuple[Point, ...], size: float, is_shut: bool, opacity: float
) -> None:
    for at in exits:
        figures.paint_exit(canvas, at, size, is_shut, opacity)


_paint_exits_on_top = partial(_paint_exits)  # of a cat. A HUD keeps one panel for each painter


def _paint_figures(
    canvas: Canvas,
    poses: tuple[Pose, ...],
    bursts: tuple[tuple[Point, int, float], ...],
    size: float,
) -> None:
    for at, seat, spent in bursts:
        figures.paint_burst(canvas, at, size, colours.RUNNERS[seat], spent)
    for pose in poses:
        figures.paint_runner(canvas, *pose)
