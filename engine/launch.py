"""Runs an app in a window, or draws it with no display. Neither loads GL until it is called."""

from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from engine import loop
from engine.app import App, program_of
from engine.input.events import DisplayLost
from engine.program import Program
from engine.rect import Size

RATE = 60  # updates a second, on the way to a screenshot


def run(
    app: App | Program,
    title: str = "",
    size: Size | None = None,
    *,
    fullscreen: bool = False,
    mute: bool = False,
) -> None:
    """Opens a window, and runs the app until it finishes or the window is closed."""
    from engine.host.speaker import Speaker
    from engine.host.window import Window

    program = program_of(app)
    with ExitStack() as cleanup:
        window = Window(title or type(app).__name__, size, fullscreen)
        cleanup.callback(window.destroy)
        window.when_lost(lambda: program.handle(DisplayLost(), 0))
        speaker = Speaker(program.make_sounds) if program.has_sounds and not mute else None
        if speaker:
            cleanup.callback(speaker.close)
        loop.run(program, window, speaker)


def screenshot(
    app: App | Program, path: str | Path | None = None, size: Size = (1280, 720), *, at: float = 0
) -> Image.Image:
    """Updates the app for `at` seconds, and returns its picture. With a path, it saves it too."""
    from engine.host.headless import Headless

    program = program_of(app)
    for tick in range(round(at * RATE) + 1):
        program.advance(tick / RATE)
    screen = Headless(size)
    try:
        screen.present(program.frame(at, size))
        picture = screen.picture()
    finally:
        screen.destroy()
    if path:
        picture.save(path)
    return picture
