"""Four people play Maze Wars at one screen."""

import json
import random

from tests.support.desktop import eventually
from tests.window.test_pads_and_pointers import tap

MOVES = "FFFLRXX"  # mostly forward, and often firing
KEYS = (dict(zip("FLRX", ("w", "a", "d", "space"), strict=True)),
        dict(zip("FLRX", ("Up", "Left", "Right", "Shift_R"), strict=True)))  # fmt: skip
BUTTONS = dict(zip("FLRX", ("dpup", "dpleft", "dpright", "a"), strict=True))


def test_a_whole_match_on_two_pads_and_one_keyboard_through_an_unplugging(launch, mazewars, home):
    (home / "settings.toml").write_text(
        '[setup.wars]\nshared_style = "classic"\nrules = "hunt"\nhall = 11\nto = 1\nracers = 5'
    )
    game, dice = launch("--size", "640x480", "--mute"), random.Random(0)
    game.ask("pad.plug_in(), other_pad.plug_in()")
    game.until("len(session.player.prompts.pads) == 2")
    tap(game, "start")
    game.until("page() == 'HostPage'")
    game.ask("other_pad.button('a', 1)")
    game.ask("other_pad.button('a', 0)")
    game.press("w", "Up")
    game.until("'unused' not in session.pages[-1].chosen().values()")
    tap(game, "start")
    game.until("page() == 'Playing' and not game.client.waiting.count")

    def everyone_moves():
        first, second = (BUTTONS[dice.choice(MOVES)] for _ in range(2))
        for down in 1, 0:
            game.ask(f"pad.button({first!r}, {down}), other_pad.button({second!r}, {down})")
        game.press(*(keys[dice.choice(MOVES)] for keys in KEYS))

    everyone_moves()
    game.ask("other_pad.unplug()")
    game.sees("Player 2’s pad is unplugged")
    game.ask("other_pad.plug_in()")
    tap(game, "b")
    game.until("page() == 'Playing' and game.client.waiting.count == 1")
    for _ in range(2000):
        if game.ask("bool(game.result)"):
            break
        if not game.ask("game.client.waiting.count"):
            everyone_moves()
    commands = game.ask("list(game.replay().commands)")
    assert all({command % 8 for command in commands[seat::5]} - {5} for seat in range(4))

    eventually(lambda: list(home.glob("replays/*.replay")))
    (replay,) = home.glob("replays/*.replay")
    verdict = json.loads(mazewars("replay", replay, "--verify", "--json").stdout)
    assert (verdict["verified"], verdict["result"]) == (True, game.ask("game.tape.result"))
