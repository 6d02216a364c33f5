"""Play a game."""

import argparse
from contextlib import ExitStack

from game.cli import arguments
from game.cli.terminal import tell

TITLE = "Maze Wars"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_game_arguments(parser, default_seed=None)
    parser.add_argument("--windowed", action="store_true", help="start in a window")
    parser.add_argument(
        "--size", type=arguments.size, metavar="WxH", help="start in a window of this size"
    )
    parser.add_argument("--mute", action="store_true", help="open no sound device")


def run(args: argparse.Namespace) -> None:
    from engine import loop
    from engine.host.speaker import Speaker
    from engine.host.window import Window
    from engine.input.prompts import Prompts
    from game.shell.session import Session
    from game.wars.screen import WarsScreen
    from game.wars.sounds import make_sounds

    with ExitStack() as devices:
        fullscreen = not (args.windowed or args.size)
        window = Window(TITLE, args.size, fullscreen)
        devices.callback(window.destroy)
        speaker = None
        if not args.mute:
            speaker = Speaker(make_sounds)
            devices.callback(speaker.close)
        prompts = Prompts()
        game = WarsScreen(arguments.options_from(args), args.seed, prompts)
        loop.run(Session(game, prompts, tell), window, speaker)
