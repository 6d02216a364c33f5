"""Runs an app in a window, or draws it with no display. Neither loads GL until it is called."""

from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from engine import loop
from engine.app import App
from engine.input.events import DisplayLost
from engine.rect import Size

RATE = 60  # updates a second, on the way to a screenshot


def run(
    app: App,
    title: str = "",
    size: Size | None = None,
    *,
    fullscreen: bool = False,
    mute: bool = False,
) -> None:
    """Opens a window, and runs the app until it finishes or the window is closed."""
    from engine.host.speaker import Speaker
    from engine.host.window import Window

    with ExitStack() as cleanup:
        window = Window(title or type(app).__name__, size, fullscreen)
        cleanup.callback(window.destroy)
        window.when_lost(lambda: app.handle(DisplayLost(), 0))
        speaker = Speaker(app.make_sounds) if app.sounds and not mute else None
        if speaker:
            cleanup.callback(speaker.close)
        loop.run(app, window, speaker)


def screenshot(
    app: App, path: str | Path | None = None, size: Size = (1280, 720), *, at: float = 0
) -> Image.Image:
    """Updates the app for `at` seconds, and returns its picture. With a path, it saves it too."""
    from engine.host.headless import Headless

    for tick in range(round(at * RATE) + 1):
        app.advance(tick / RATE)
    screen = Headless(size)
    try:
        screen.present(app.frame(at, size))
        picture = screen.picture()
    finally:
        screen.destroy()
    if path:
        picture.save(path)
    return picture
