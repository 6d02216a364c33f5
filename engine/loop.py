"""The loop: input, then the frame that it leads to, then the swap."""

import gc
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from engine.audio.placing import Cue, Drone
from engine.frame import Frame, Preferences, Rumble
from engine.input.events import Event, FrameTimed
from engine.rect import Size

RESTING_WAIT = 0.25  # the longest that a resting loop sleeps when no event wakes it
# Where vsync holds, the swap has already used this much of a refresh, and the cap does nothing.
CAP_SHARE = 0.95


class App(Protocol):
    @property
    def finished(self) -> bool: ...

    def resting(self, now: float) -> bool:
        """Whether the picture will stay as it is until an event comes."""

    def handle(self, event: Event, now: float) -> None: ...

    def frame(self, now: float, size: Size) -> Frame: ...


class Screen(Protocol):
    @property
    def pixels(self) -> Size: ...

    @property
    def closed(self) -> bool: ...

    @property
    def hidden(self) -> bool: ...

    @property
    def refresh_rate(self) -> float: ...

    def events(self, wait: float = 0) -> list[Event]: ...

    def present(self, frame: Frame) -> int:
        """Returns the number of draw calls that it took."""

    def prefer(self, preferences: Preferences) -> None: ...

    def rumble(self, rumble: Rumble) -> None: ...


class Sound(Protocol):
    def start(self) -> None: ...

    def play(self, cues: Sequence[Cue], drones: Sequence[Drone], volume: float) -> None: ...

    def notices(self) -> Iterable[Event]: ...


def run(app: App, screen: Screen, sound: Sound | None) -> None:
    """Runs until the app finishes or the screen is closed."""
    # The first frame uploads and compiles for long enough to starve a stream, so it comes first.
    screen.present(app.frame(0, screen.pixels))
    settle_memory()
    if sound:
        sound.start()
    started = time.perf_counter()
    while not (app.finished or screen.closed):
        resting = screen.hidden or app.resting(time.perf_counter() - started)
        events = [*screen.events(RESTING_WAIT * resting), *(sound.notices() if sound else ())]
        if resting and not events:
            continue
        frame_began = time.perf_counter()
        now = frame_began - started
        for event in events:
            app.handle(event, now)
        frame = app.frame(now, screen.pixels)
        preferences = frame.preferences
        screen.prefer(preferences)
        if sound:
            sound.play(frame.cues, frame.drones, preferences.volume)
        if frame.rumble:
            screen.rumble(frame.rumble)
        if not screen.hidden:
            draw_calls = screen.present(frame)
            app.handle(FrameTimed((time.perf_counter() - frame_began) * 1000, draw_calls), now)
        shortest = 1 / cap if (cap := preferences.frame_cap) else CAP_SHARE / screen.refresh_rate
        time.sleep(max(frame_began + shortest - time.perf_counter(), 0))
    if not app.finished:
        for event in screen.events():  # taps that were on their way when it was closed still count
            app.handle(event, time.perf_counter() - started)


@contextmanager
def loading() -> Iterator[None]:
    """Rests the garbage collector until `settle_memory`: it would take a tenth of a start."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def settle_memory() -> None:
    """Takes everything loaded so far out of the garbage collector's rounds, to keep them short."""
    gc.freeze()
    gc.enable()
