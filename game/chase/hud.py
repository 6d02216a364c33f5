"""The countdown, the scores, and the words at the end of a round."""

import math
from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas, Font
from engine.hud.fonts import Weight
from engine.hud.hud import Hud
from engine.rect import Rect, Size
from engine.stopwatch import part
from game.chase import colours
from game.chase.options import SEAT_NAMES, SERIES, TO_WIN
from game.chase.rules import Rules
from game.chase.state import CAT, Fate, State
from game.chase.view.figures import paint_runner
from game.common.runs.ending import clock_text
from game.common.series import Wins
from game.common.widgets import (
    HEADING,
    LARGE,
    QUIET,
    SMALL,
    TEXT,
    TITLE,
    hints,
    hints_width,
    keycap,
    keycap_width,
    plate,
)

GET_SET, FADE_BEGINS, FADE_ENDS = 0.8, 1.6, 2.2  # seconds from "On your mark"
HEAD, REPLAY_HEAD, FOOT, SIDE = 48, 116, 62, 16  # HUD units round the board
BANNER_DELAY = 1.0
STAR = Font(54, Weight.BOLD)


class Prompt(NamedTuple):
    seat: int | None  # None if only the computer plays
    key: str
    is_held: bool
    is_heard: bool
    is_missing: bool = False  # its pad is not plugged in
    ways: tuple[str, ...] = ()  # the labels of what it runs with


def board_room(size: Size, scale: float, is_replay: bool) -> Rect:
    """Returns the area that the board may fill, in pixels."""
    head = (REPLAY_HEAD if is_replay else HEAD) * scale
    return Rect(SIDE * scale, head, size[0] - 2 * SIDE * scale, size[1] - head - FOOT * scale)


class Dashboard:
    def __init__(self, rules: Rules) -> None:
        self.wins: Wins = ()  # none in a replay
        self.starts = -math.inf  # when tick 0 is
        self.prompts: tuple[Prompt, ...] = ()
        self.standing = self.watch_key = ""  # once a round that people played is over
        self._rules = rules

    def age(self, now: float) -> float:
        return now - self.starts + FADE_ENDS

    def brightness(self, now: float) -> float:
        return min(max((self.age(now) - FADE_BEGINS) / (FADE_ENDS - FADE_BEGINS), 0), 1)

    @part("hud")
    def paint(self, hud: Hud, state: State, now: float, ended: float) -> None:
        screen, rules = hud.screen, self._rules
        if not (opacity := self.brightness(now)):
            words = "On your mark" if self.age(now) < GET_SET else "Get set"
            people = tuple(
                (prompt, rules.options.devices[prompt.seat])
                for prompt in self.prompts
                if prompt.seat is not None
            )
            hud.show(_paint_countdown, screen, words, people)
            return
        eaten = tuple(runner.fate is Fate.EATEN for runner in state.runners)
        hud.show(_paint_scores, screen, tuple(rules.options.contestants), self.wins, eaten, opacity)
        y = (HEAD if self.wins else 2 * REPLAY_HEAD - 40) / 2
        if not (winners := rules.winners(state)):
            shut = "The exit is shut until one mouse is eaten" if rules.is_shut(state) else ""
            missing = next((prompt.seat for prompt in self.prompts if prompt.is_missing), None)
            shut = shut if missing is None else f"{SEAT_NAMES[missing]}’s pad is not plugged in"
            hud.show(_paint_status, screen, y, clock_text(state.tick, 0), shut, opacity)
            if not shut:
                hud.show(_paint_keys, y, self.prompts)
            return
        names = " and ".join(SEAT_NAMES[seat] for seat in winners)
        verdict = f"{names} escape{'s' * (len(winners) == 1)} in {clock_text(state.tick)}"
        colour = colours.of_winners(winners).toward(TEXT, 0.25)
        hud.show(
            _paint_verdict,
            y,
            "The cat wins" if winners == [CAT] else verdict,
            colour,
            self.standing,
            self.watch_key,
        )
        if self.prompts:
            offer = "New match" if TO_WIN in self.wins else "Next round"
            hud.show(_paint_prompts, screen, self.prompts, offer)
        champions = tuple(seat for seat, wins in enumerate(self.wins) if wins == TO_WIN)
        if champions and now > ended + BANNER_DELAY:
            hud.show(_paint_banner, screen, champions)


_DEVICES = {
    "arrows": "the arrows",
    "wasd": "WASD",
    "mouse": "the computer’s mouse",
    "pad1": "pad 1",
    "pad2": "pad 2",
}


def _paint_countdown(
    canvas: Canvas, screen: Rect, words: str, people: tuple[tuple[Prompt, str], ...]
) -> None:
    x, y = screen.centre
    canvas.text(words, (x, y - 40), TITLE, TEXT, align=0.5)
    canvas.text(
        "Reach the cheese first" * bool(people), (x, y + 8), LARGE, colours.ROUTE, align=0.5
    )
    for index, (prompt, device) in enumerate(people):
        seat, line = prompt.seat or 0, y + 64 + 48 * index
        text = f"{SEAT_NAMES[seat]} runs with {_DEVICES[device]}, and marks a square with"
        left = x - (canvas.width_of(text, LARGE) + keycap_width(canvas, prompt.key) - 40) / 2
        paint_runner(canvas, seat, (left - 32, line), 30, math.pi / 2, 0.6, 1)
        keycap(canvas, prompt.key, (canvas.text(text, (left, line), LARGE, QUIET) + 8, line))


def _paint_scores(
    canvas: Canvas,
    screen: Rect,
    seats: tuple[int, ...],
    wins: Wins,
    eaten: tuple[bool, ...],
    opacity: float,
) -> None:
    y = screen.bottom - FOOT / 2
    for index, seat in enumerate(seats):
        x, colour = screen.centre[0] + (index - (len(seats) - 1) / 2) * 230, colours.RUNNERS[seat]
        area = Rect.around((x, y), 214, 46)
        canvas.box(area, colour.faded(0.16 * opacity), radius=23)
        canvas.box(area, colour.faded(0.7 * opacity), radius=23, outline=1.4)
        paint_runner(canvas, seat, (x - 70, y + (seat == CAT)), 26, math.pi / 2, 0.6, opacity)
        name = SEAT_NAMES[seat] + " · eaten" * eaten[seat]
        canvas.text(name, (x - 42, y), SMALL if eaten[seat] else LARGE, TEXT.faded(opacity))
        if wins:
            font, drop = (STAR, 9) if wins[seat] == TO_WIN else (HEADING, 0)
            canvas.text(
                SERIES.count_text(wins[seat]), (x + 76, y + drop), font, TEXT.faded(opacity), 0.5
            )


def _paint_status(
    canvas: Canvas, screen: Rect, y: float, time: str, words: str, opacity: float
) -> None:
    canvas.text(time, (SIDE + 4, y), LARGE, QUIET.faded(opacity))
    canvas.text(words, (SIDE + 66, y), SMALL, colours.ROUTE.faded(opacity))


def _paint_keys(canvas: Canvas, y: float, prompts: tuple[Prompt, ...]) -> None:
    x = SIDE + 76.0
    for prompt in prompts:
        if prompt.seat is not None:
            row, colour = (
                ((prompt.ways, "run"), ((prompt.key.split(" or ")[0],), "mark")),
                colours.RUNNERS[prompt.seat],
            )
            x = canvas.text(SEAT_NAMES[prompt.seat], (x, y), SMALL, colour.toward(TEXT, 0.3)) + 8
            hints(canvas, row, (x, y))
            x += hints_width(canvas, row) + 28


def _paint_verdict(
    canvas: Canvas, y: float, words: str, colour: Colour, standing: str, watch_key: str
) -> None:
    x = canvas.text(words, (SIDE + 4, y), HEADING, colour) + 16
    x = canvas.text(standing, (x, y + 2), SMALL, TEXT) + 14
    hints(canvas, [((watch_key,), "replay")] * bool(watch_key), (x, y + 2))


def _paint_prompts(canvas: Canvas, screen: Rect, prompts: tuple[Prompt, ...], what: str) -> None:
    if not prompts[0].is_heard:
        return
    lead, y = f"{what}: both hold" if len(prompts) > 1 else f"{what}:", screen.bottom - FOOT - 14
    width = canvas.width_of(lead, LARGE) + sum(keycap_width(canvas, p.key) + 8 for p in prompts)
    plate(canvas, Rect.around((screen.centre[0], y), width + 40, 44), colours.ROUTE, radius=22)
    x = canvas.text(lead, (screen.centre[0] - width / 2, y), LARGE, TEXT)
    for prompt in prompts:
        own = TEXT if prompt.seat is None else colours.RUNNERS[prompt.seat].toward(TEXT, 0.4)
        x = keycap(canvas, prompt.key, (x + 8, y), colours.ROUTE if prompt.is_held else own)


def _paint_banner(canvas: Canvas, screen: Rect, champions: tuple[int, ...]) -> None:
    names = (
        "The cat" if champions == (CAT,) else " and ".join(SEAT_NAMES[seat] for seat in champions)
    )
    words = f"{names} {'takes' if len(champions) == 1 else 'share'} the match"
    x, y = screen.centre
    colour = colours.of_winners(list(champions))
    plate(canvas, Rect.around((x, y), canvas.width_of(words, TITLE) + 80, 210), colour, radius=20)
    for index, seat in enumerate(champions):
        paint_runner(
            canvas, seat, (x + (2 * index + 1 - len(champions)) * 60, y - 52), 66, math.pi / 2, 1, 1
        )
    canvas.text(words, (x, y + 36), TITLE, TEXT, align=0.5)
    canvas.text("Ten wins earn the star", (x, y + 80), LARGE, QUIET, align=0.5)
