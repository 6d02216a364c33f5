"""Clears and swaps, and draws nothing: the time that no contestant can beat."""

from benchmarks.frames import contestant
from engine.host.window import Window


def main() -> None:
    args = contestant.arguments()
    window = Window("limit", tuple(args.size), fullscreen=False, vsync=False)

    def draw(frame: int) -> None:
        window.events()
        window.fbo.clear(0, 0, 0, 1)
        window.swap()
        window.finish()

    contestant.compete(draw, window.bring_forward)


if __name__ == "__main__":
    main()
