"""Game pads in SDL's standard mapping, plugged in at any time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.frame import Rumble
from engine.host.sdl import sdl2
from engine.input.analogue import DEAD_ZONE, stick_direction, trigger_is_down
from engine.input.events import Event, Notice, PadLost, Press, Release

_TRIGGERS = {
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERLEFT: "pad:lefttrigger",
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERRIGHT: "pad:righttrigger",
}
_STICK_AXES = (sdl2.SDL_CONTROLLER_AXIS_LEFTX, sdl2.SDL_CONTROLLER_AXIS_LEFTY)
_FULL_TRAVEL = 32767


@dataclass
class _Pad:
    handle: Any
    held: set[str] = field(default_factory=set)
    stick: list[float] = field(default_factory=lambda: [0.0, 0.0])
    direction: str | None = None

    def hold(self, control: str, down: bool) -> Iterator[Event]:
        if down != (control in self.held):
            self.held ^= {control}
            yield Press(control) if down else Release(control)

    def move_axis(self, axis: int, value: float, dead_zone: float) -> Iterator[Event]:
        if trigger := _TRIGGERS.get(axis):
            yield from self.hold(trigger, trigger_is_down(value, trigger in self.held))
        elif axis in _STICK_AXES:
            self.stick[_STICK_AXES.index(axis)] = value
            before = self.direction
            self.direction = stick_direction(self.stick[0], self.stick[1], before, dead_zone)
            if before and before != self.direction:
                yield from self.hold(f"pad:stick{before}", False)
            if self.direction:
                yield from self.hold(f"pad:stick{self.direction}", True)


class Pads:
    def __init__(self) -> None:
        sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
        self.dead_zone = DEAD_ZONE
        self._pads: dict[int, _Pad] = {}  # by SDL's instance id
        self._in_use: _Pad | None = None

    def translate(self, event: Any) -> Iterator[Event]:
        if event.type == sdl2.SDL_CONTROLLERDEVICEADDED:
            # This event alone carries a device index. All the others carry an instance id.
            if handle := sdl2.SDL_GameControllerOpen(event.cdevice.which):
                instance = sdl2.SDL_JoystickGetDeviceInstanceID(event.cdevice.which)
                self._pads[instance] = _Pad(handle)
                yield Notice("Pad connected")
        elif pad := self._pads.get(event.cdevice.which):
            for translated in self._translate_for(pad, event):
                self._in_use = pad if isinstance(translated, Press) else self._in_use
                yield translated

    def put_down(self) -> None:
        """The player has gone over to another device, so no pad should buzz on the table."""
        self._in_use = None

    def rumble(self, rumble: Rumble) -> None:
        if self._in_use:
            strength, milliseconds = round(rumble.strength * 0xFFFF), round(rumble.seconds * 1000)
            sdl2.SDL_GameControllerRumble(self._in_use.handle, strength, strength, milliseconds)

    def _translate_for(self, pad: _Pad, event: Any) -> Iterator[Event]:
        match event.type:
            case sdl2.SDL_CONTROLLERBUTTONDOWN | sdl2.SDL_CONTROLLERBUTTONUP:
                name = sdl2.SDL_GameControllerGetStringForButton(event.cbutton.button).decode()
                yield from pad.hold(f"pad:{name}", event.type == sdl2.SDL_CONTROLLERBUTTONDOWN)
            case sdl2.SDL_CONTROLLERAXISMOTION:
                yield from pad.move_axis(
                    event.caxis.axis, event.caxis.value / _FULL_TRAVEL, self.dead_zone
                )
            case sdl2.SDL_CONTROLLERDEVICEREMOVED:
                del self._pads[event.cdevice.which]
                sdl2.SDL_GameControllerClose(pad.handle)
                yield from map(Release, pad.held)
                yield PadLost(was_in_use=self._in_use is pad)
                if self._in_use is pad:
                    self.put_down()
                yield Notice("Pad unplugged")
