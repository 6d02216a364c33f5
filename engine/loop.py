"""The loop: input, the update that it leads to, the frame, and the swap."""

import gc
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from engine.feedback import Feedback, Rumble
from engine.frame import Frame, Preferences
from engine.input.events import Event, FrameTimed
from engine.program import Activity, Program
from engine.rect import Size

LONGEST_WAIT = 0.25  # seconds that the loop sleeps when no event wakes it
IDLE_SHARE = 0.08  # of a core: an idle program's frames are spaced out until they use no more
# The least frame time, as a share of the refresh period. It matters only if vsync fails.
CAP_SHARE = 0.95


class Display(Protocol):
    """A window, or something that stands in for one."""

    refresh_rate: float

    @property
    def closed(self) -> bool: ...

    @property
    def pixels(self) -> Size: ...

    @property
    def hidden(self) -> bool: ...

    @property
    def is_final(self) -> bool:
        """Whether the last frame would look the same if it were drawn again."""

    @property
    def loaded(self) -> float:
        """Under 1 if the last frame left something out that a later one will show."""

    def events(self, wait: float = 0) -> list[Event]:
        """What has happened since the last call. If nothing has, it waits so long for something."""

    def present(self, frame: Frame) -> int:
        """Shows a frame, and returns the number of draw calls that it took."""

    def rumble(self, rumble: Rumble) -> None: ...


class Speaker(Protocol):
    def start(self) -> None: ...

    def play(self, feedback: Feedback, preferences: Preferences) -> None: ...

    def notices(self) -> Iterable[Event]: ...


def run(program: Program, screen: Display, speaker: Speaker | None = None) -> None:
    """Runs until the program finishes or the screen is closed."""
    sys.setswitchinterval(0.001)  # so that neither a frame nor the sound waits long for a thread
    # The slow first frame is drawn before the sound starts, or the sound would underrun.
    program.advance(0)
    screen.present(first := program.frame(0, screen.pixels))
    settle_memory()
    if speaker:
        speaker.play(Feedback(), first.preferences)
        speaker.start()
    started, pause, processor_time = time.perf_counter(), 0.0, time.process_time()
    while not (program.finished or screen.closed):
        activity = program.activity(time.perf_counter() - started)
        is_still = screen.hidden or (activity is Activity.STILL and screen.is_final)
        wait = LONGEST_WAIT if is_still else pause if activity is Activity.IDLE else 0
        events = [*screen.events(wait), *(speaker.notices() if speaker else ())]
        if is_still and not events:
            continue
        began = time.perf_counter()
        shortest = _play_a_frame(program, screen, speaker, events, began - started)
        time.sleep(max(began + shortest - time.perf_counter(), 0))
        used, processor_time = time.process_time() - processor_time, time.process_time()
        pause = min(max(used / IDLE_SHARE - (time.perf_counter() - began), 0), 4 * LONGEST_WAIT)
    for event in screen.events():  # taps that were on their way when it was closed still count
        program.handle(event, time.perf_counter() - started)


def _play_a_frame(
    program: Program, screen: Display, speaker: Speaker | None, events: list[Event], now: float
) -> float:
    """Returns the fewest seconds that the frame should last."""
    began = time.perf_counter()
    for event in events:
        program.handle(event, now)
    feedback = program.advance(now)
    frame = program.frame(now, screen.pixels)
    if speaker:
        speaker.play(feedback, frame.preferences)
    for rumble in feedback.rumbles:
        screen.rumble(rumble)
    if not screen.hidden:
        draw_calls = screen.present(frame)
        milliseconds = (time.perf_counter() - began) * 1000
        program.handle(FrameTimed(milliseconds, draw_calls, screen.loaded), now)
    cap = frame.preferences.frame_cap if screen.loaded == 1 else 0  # which would slow the loading
    return 1 / cap if cap else CAP_SHARE / screen.refresh_rate


@contextmanager
def loading() -> Iterator[None]:
    """Disables the garbage collector until `settle_memory`, which saves a tenth of the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def settle_memory() -> None:
    """Freezes the objects loaded so far, so that later garbage collections skip them."""
    gc.freeze()
    gc.enable()
