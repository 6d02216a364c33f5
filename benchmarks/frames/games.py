"""Whole frames of a game, as `mazewars bench` plays them."""

from benchmarks.frames import contestant
from engine.host.window import Window
from engine.loop import settle_memory
from game.cli.bench import Rig
from game.cli.games import GAMES
from game.common.contract import Player

OPTIONS = {"chase": {"maze_size": "large", "blue": "computer"}}


def main() -> None:
    args = contestant.arguments()
    name, _, level = args.scene.partition(":")
    options = OPTIONS.get(name, {}) | ({"level": level} if level else {})
    window = Window(name, tuple(args.size), fullscreen=False, vsync=False)
    game = GAMES[name]
    window.present(game.attract(0, Player())(0, window.pixels))  # as its setup does
    rig, draw_calls, played = Rig(window, game, options, 0), [0], [0]
    settle_memory()

    def draw(frame: int) -> None:
        if frame > played[0]:
            played[0], draw_calls[0] = frame, max(draw_calls[0], rig.play_a_frame())

    contestant.compete(draw, window.bring_forward, draw_calls=draw_calls)
    if args.picture:
        window.picture_of(rig.next_frame()).save(args.picture)


if __name__ == "__main__":
    main()
