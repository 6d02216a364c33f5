"""Pads, fingers and dropped files, made through SDL in the process that has the window."""

import ctypes

from engine.host.sdl import sdl2


class VirtualPad:
    def __init__(self):
        self.rumbles = []
        self._description = description = sdl2.SDL_VirtualJoystickDesc()
        description.version = sdl2.SDL_VIRTUAL_JOYSTICK_DESC_VERSION
        description.type = sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER
        description.naxes, description.nbuttons = 6, 15
        description.Rumble = dict(description._fields_)["Rumble"](self._rumble)

    def plug_in(self):
        index = sdl2.SDL_JoystickAttachVirtualEx(ctypes.byref(self._description))
        self._joystick = sdl2.SDL_JoystickOpen(index)
        self.axis("lefttrigger", -1)
        self.axis("righttrigger", -1)

    def unplug(self):
        instances = map(sdl2.SDL_JoystickGetDeviceInstanceID, range(sdl2.SDL_NumJoysticks()))
        sdl2.SDL_JoystickDetachVirtual(
            list(instances).index(sdl2.SDL_JoystickInstanceID(self._joystick))
        )
        sdl2.SDL_JoystickClose(self._joystick)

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
