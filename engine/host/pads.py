"""Game pads in SDL's standard mapping, plugged in at any time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from engine.feedback import Rumble
from engine.host.sdl import sdl2
from engine.input import analogue
from engine.input.events import Event, Notice, PadLost, PadsCounted, Press, Release, Tilt

_TRIGGERS = {
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERLEFT: "pad:lefttrigger",
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERRIGHT: "pad:righttrigger",
}
_STICKS = {
    "pad:stick": (sdl2.SDL_CONTROLLER_AXIS_LEFTX, sdl2.SDL_CONTROLLER_AXIS_LEFTY),
    "pad:rightstick": (sdl2.SDL_CONTROLLER_AXIS_RIGHTX, sdl2.SDL_CONTROLLER_AXIS_RIGHTY),
}
_FULL_TRAVEL = 32767


@dataclass
class _Pad:
    handle: Any
    number: int
    held: set[str] = field(default_factory=set)
    axes: dict[int, float] = field(default_factory=dict)
    tilts: dict[str, float] = field(default_factory=dict)
    directions: dict[str, str | None] = field(default_factory=dict)  # by stick

    def hold(self, control: str, down: bool) -> Iterator[Event]:
        if down != (control in self.held):
            self.held ^= {control}
            yield (Press if down else Release)(control, self.number)

    def tilt(self, control: str, amount: float) -> Iterator[Event]:
        if amount != self.tilts.get(control, 0):
            self.tilts[control] = amount
            yield Tilt(control, amount, self.number)

    def move_axis(self, axis: int, value: float, dead_zone: float) -> Iterator[Event]:
        self.axes[axis] = value
        if trigger := _TRIGGERS.get(axis):
            yield from self.tilt(
                trigger, analogue.past_dead_zone(value, analogue.TRIGGER_DEAD_ZONE)
            )
            yield from self.hold(trigger, analogue.trigger_is_down(value, trigger in self.held))
        for stick, axes in _STICKS.items():
            if axis in axes:
                yield from self._move_stick(stick, dead_zone)

    def let_go(self) -> Iterator[Event]:
        yield from (Tilt(control, 0, self.number) for control in self.tilts)
        yield from (Release(control, self.number) for control in self.held)

    def _move_stick(self, stick: str, dead_zone: float) -> Iterator[Event]:
        x, y = (self.axes.get(axis, 0.0) for axis in _STICKS[stick])
        for way, amount in analogue.stick_tilts(x, y, dead_zone).items():
            yield from self.tilt(stick + way, amount)
        before = self.directions.get(stick)
        self.directions[stick] = after = analogue.stick_direction(x, y, before, dead_zone)
        if before and before != after:
            yield from self.hold(stick + before, False)
        if after:
            yield from self.hold(stick + after, True)


class Pads:
    def __init__(self) -> None:
        sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
        self.dead_zone = analogue.DEAD_ZONE
        self._pads: dict[int, _Pad] = {}  # by SDL's instance id
        self._in_use: _Pad | None = None

    def translate(self, event: Any) -> Iterator[Event]:
        if event.type == sdl2.SDL_CONTROLLERDEVICEADDED:
            # This event alone carries a device index. All the others carry an instance id.
            if handle := sdl2.SDL_GameControllerOpen(event.cdevice.which):
                instance = sdl2.SDL_JoystickGetDeviceInstanceID(event.cdevice.which)
                taken = {pad.number for key, pad in self._pads.items() if key != instance}
                self._pads[instance] = _Pad(handle, next(n for n in count(1) if n not in taken))
                yield from (self._count(), Notice("Pad connected"))
        elif pad := self._pads.get(event.cdevice.which):
            for translated in self._translate_for(pad, event):
                if isinstance(translated, Press) or (
                    isinstance(translated, Tilt) and translated.amount
                ):
                    self._in_use = pad
                yield translated

    def put_down(self) -> None:
        """The player has gone over to another device, so no pad should buzz on the table."""
        self._in_use = None

    def rumble(self, rumble: Rumble) -> None:
        by_number = {pad.number: pad for pad in self._pads.values()}
        if pad := by_number.get(rumble.pad) if rumble.pad else self._in_use:
            strength, milliseconds = round(rumble.strength * 0xFFFF), round(rumble.seconds * 1000)
            sdl2.SDL_GameControllerRumble(pad.handle, strength, strength, milliseconds)

    def allow_playstation_rumble(self, is_allowed: bool) -> None:
        """Over Bluetooth, other programs then misread the pad until it reconnects."""
        for hint in (b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", b"SDL_JOYSTICK_HIDAPI_PS5_RUMBLE"):
            sdl2.SDL_SetHint(hint, b"1" if is_allowed else b"0")

    def _count(self) -> PadsCounted:
        return PadsCounted(frozenset(pad.number for pad in self._pads.values()))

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
                yield from pad.let_go()
                yield PadLost(was_in_use=self._in_use is pad, pad=pad.number)
                if self._in_use is pad:
                    self.put_down()
                yield from (self._count(), Notice("Pad unplugged"))
