"""Whole frames of a game, as `mazewars bench` plays them."""

from pathlib import Path

from benchmarks.frames import contestant
from engine.host.window import Window
from game.cli.bench import Rig
from game.cli.games import GAMES

OPTIONS = {"chase": {"maze_size": "large", "blue": "computer"}}
SEEDS = {"wars": 2}  # the first whose game ends within a run's frames


def main() -> None:
    args = contestant.arguments()
    name, _, level = args.scene.partition(":")
    game, window = GAMES[name], Window(name, tuple(args.size), fullscreen=False, vsync=False)
    level_file = Path(level) if level else None
    request = game.setup.request(OPTIONS.get(name, {}), SEEDS.get(name, 0), level_file)
    rig, draw_calls, has_ended, played = Rig(window, game, request), [0], [False], 0

    def draw(frame: int) -> None:
        """Every frame of the game is timed, from its first. The others show its last again."""
        nonlocal played
        if frame > played:
            played, draw_calls[0] = frame, max(draw_calls[0], rig.play_a_frame())
            has_ended[0] |= bool(rig.film.run.tape.result)
        else:
            window.events()
            window.present(rig.last_frame)
            window.finish()

    contestant.compete(draw, window.bring_forward, draw_calls=draw_calls, has_ended=has_ended)
    if args.picture:
        window.picture_of(rig.last_frame).save(args.picture)


if __name__ == "__main__":
    main()
