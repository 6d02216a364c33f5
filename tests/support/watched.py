"""Runs `mazewars`, and between its frames answers the expressions that come on stdin."""

import ctypes
import json
import select
import sys

from engine import loop
from engine.host.sdl import sdl2
from game.cli import main
from game.shell.pages.playing import Playing
from game.wars.terms import Action

names = {"sdl2": sdl2}


class VirtualPad:
    def __init__(self):
        self.rumbles = []
        self._description = description = sdl2.SDL_VirtualJoystickDesc()
        description.version = sdl2.SDL_VIRTUAL_JOYSTICK_DESC_VERSION
        description.type = sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER
        description.naxes, description.nbuttons = 6, 15
        description.Rumble = dict(description._fields_)["Rumble"](self._rumble)

    def plug_in(self):
        self._index = sdl2.SDL_JoystickAttachVirtualEx(ctypes.byref(self._description))
        self._joystick = sdl2.SDL_JoystickOpen(self._index)
        self.axis("lefttrigger", -1)
        self.axis("righttrigger", -1)

    def unplug(self):
        sdl2.SDL_JoystickDetachVirtual(self._index)

    def button(self, name, down):
        button = sdl2.SDL_GameControllerGetButtonFromString(name.encode())
        sdl2.SDL_JoystickSetVirtualButton(self._joystick, button, down)

    def axis(self, name, value):
        axis = sdl2.SDL_GameControllerGetAxisFromString(name.encode())
        sdl2.SDL_JoystickSetVirtualAxis(self._joystick, axis, round(value * 32767))

    def _rumble(self, _, low, high):
        self.rumbles.append(low)
        return 0


def finger(kind, x, y):
    event = sdl2.SDL_Event()
    event.type = getattr(sdl2, f"SDL_FINGER{kind}")
    event.tfinger.fingerId, event.tfinger.x, event.tfinger.y = 1, x, y
    sdl2.SDL_PushEvent(event)


def drop(path):
    event = sdl2.SDL_Event()
    event.type, name = sdl2.SDL_DROPFILE, path.encode() + b"\0"
    memory = sdl2.SDL_malloc(len(name))  # SDL hands over memory of its own, for the window to free
    ctypes.memmove(memory, name, len(name))
    ctypes.c_void_p.from_buffer(event.drop, sdl2.SDL_DropEvent.file.offset).value = memory
    sdl2.SDL_PushEvent(event)


def watch(session, window, speaker):
    events = window.events

    def answer_then_poll(wait=0):
        for page in session.pages:
            if isinstance(page, Playing):
                names.update(game=page.run, playing=page)
        if select.select([sys.stdin], [], [], 0)[0]:
            replay = names["game"].replay() if "game" in names else None
            names["played"] = (
                [Action(c).name.lower() for c in replay.commands[::4]]
                if replay and replay.game == "wars"
                else []
            )
            print(json.dumps(eval(sys.stdin.readline(), names)), flush=True)
        return events(min(wait, 0.02))

    def has_flag(flag):
        return sdl2.SDL_GetWindowFlags(window._window) & flag == flag

    names.update(session=session, window=window, speaker=speaker, pad=VirtualPad(), finger=finger)
    names.update(drop=drop, other_pad=VirtualPad())
    names["page"] = lambda: type(session.pages[-1]).__name__
    names["row"] = lambda: session.pages[-1].items()[session.pages[-1].selected].label
    names["has_focus"] = lambda: has_flag(sdl2.SDL_WINDOW_INPUT_FOCUS)
    names["is_fullscreen"] = lambda: has_flag(sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP)
    window.events = answer_then_poll
    run(session, window, speaker)


run, loop.run = loop.run, watch
sys.exit(main())
