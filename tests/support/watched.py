"""Runs `mazewars`, and between its frames answers the expressions that come on stdin."""

import json
import select
import sys
import time

from engine import loop
from engine.host.sdl import sdl2
from game.cli import main
from game.shell.pages.playing import Playing
from game.shell.pages.typing import Typing
from game.wars.match.recording import action_in
from game.wars.rules.terms import ACTION_NAMES
from tests.support.devices import VirtualPad, drop, finger
from tests.support.reading import words_in

BETWEEN_PICTURES = 0.2  # seconds

names = {"sdl2": sdl2, "Typing": Typing, "words": ""}


def watch(session, window, speaker):
    events, frame, draw, due = window.events, session.frame, window.draw, 0

    def read_then_draw(now, size):
        shown = frame(now, size)
        names["words"] = words_in(shown)
        return shown

    def answer_then_poll(wait=0):
        for page in session.pages:
            if isinstance(page, Playing):
                names.update(game=page.run, playing=page)
        if select.select([sys.stdin], [], [], 0)[0]:
            replay = names["game"].replay() if "game" in names else None
            is_wars = replay and replay.game == "wars"
            own = replay.commands[:: len(names["game"].options.seats)] if is_wars else ()
            names["played"] = [ACTION_NAMES[action_in(byte)] for byte in own]
            print(json.dumps(eval(sys.stdin.readline(), names)), flush=True)
        return events(min(wait, 0.02))

    def draw_now_and_then(shown):
        """Software would spend a whole core on pictures that no test looks at."""
        nonlocal due
        if time.monotonic() >= due:
            draw(shown)
            due = time.monotonic() + BETWEEN_PICTURES

    def has_flag(flag):
        return sdl2.SDL_GetWindowFlags(window._window) & flag == flag

    names.update(session=session, window=window, speaker=speaker, pad=VirtualPad(), finger=finger)
    names.update(drop=drop, other_pad=VirtualPad())
    names["page"] = lambda: type(session.pages[-1]).__name__
    names["row"] = lambda: session.pages[-1].items()[session.pages[-1].selected].label
    names["has_focus"] = lambda: has_flag(sdl2.SDL_WINDOW_INPUT_FOCUS)
    names["is_fullscreen"] = lambda: has_flag(sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP)
    session.frame = read_then_draw
    window.events, window.draw = answer_then_poll, draw_now_and_then
    run(session, window, speaker)


run, loop.run = loop.run, watch
sys.exit(main())
