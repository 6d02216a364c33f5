"""Whole frames of a game, as `mazewars bench` plays them."""

from pathlib import Path

from benchmarks.frames import contestant
from engine.host.window import Window
from game.cli.bench import Rig
from game.cli.games import GAMES
from game.wars.game import WARS

OPTIONS = {
    "chase": {"maze_size": "large", "blue": "computer"},
    "gauntlet": {"gauntlet": True},
    "four-views": {"seats": "player,player,player,player"},
}
SEEDS = {"wars": 2, "four-views": 2}  # the first whose game ends within a run's frames


def main() -> None:
    args = contestant.arguments()
    name, _, level = args.scene.partition(":")
    game, window = (
        GAMES.get(name, WARS),
        Window(name, tuple(args.size), fullscreen=False, vsync=False),
    )
    level_file = Path(level) if level else None
    request = game.setup.request(OPTIONS.get(name, {}), SEEDS.get(name, 0), level_file)
    rig = Rig(window, game, request, "rich" if name == "gauntlet" else "plain")
    draw_calls, has_ended, played = [0], [False], 0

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

    contestant.compete(
        draw,
        window.bring_forward,
        rig.film.think,
        draw_calls=draw_calls,
        has_ended=has_ended,
        start_ms=rig.start_ms,
    )
    if args.picture:
        window.picture_of(rig.last_frame).save(args.picture)


if __name__ == "__main__":
    main()
