"""Whole frames of a game, as `mazewars bench` plays them."""

from benchmarks.frames import contestant
from engine.host.window import Window
from engine.loop import settle_memory
from game.cli.bench import Rig
from game.cli.games import GAMES

OPTIONS = {"chase": {"maze_size": "large", "blue": "computer"}}


def main() -> None:
    args = contestant.arguments()
    name, _, level = args.scene.partition(":")
    options = OPTIONS.get(name, {}) | ({"level": level} if level else {})
    window = Window(name, tuple(args.size), fullscreen=False, vsync=False)
    rig, draw_calls = Rig(window, GAMES[name], options, 0), [0]
    rig.play_a_frame()  # which also draws what is hidden, to compile for it
    settle_memory()

    def draw(seconds: float, turned: float) -> None:
        draw_calls[0] = max(draw_calls[0], rig.play_a_frame())

    contestant.compete(draw, window.bring_forward, args.frames, draw_calls=draw_calls)
    if args.picture:
        window.picture_of(rig.next_frame()).save(args.picture)


if __name__ == "__main__":
    main()
