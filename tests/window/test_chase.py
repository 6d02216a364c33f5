import pytest

from tests.support.desktop import eventually

# Up leads to a dead end, and right to the exit by a staircase.
FORK = "#########\n# #######\n# #######\n#S  #####\n###  ####\n####   E#\n#########\n"


@pytest.fixture
def race(launch, tmp_path):
    def start(red, blue):
        (tmp_path / "a.txt").write_text(FORK)
        flags = ("--red", red, "--blue", blue, "--cat", "none", "--level", tmp_path / "a.txt")
        return launch("play", "chase", *flags, "--size", "320x240", "--mute")

    return start


def reaches(game, seat, square):
    game.until(f"game.tape.state.runners[{seat}].square == {square}")


def test_two_pads_at_once_and_one_plugged_back_in(race):
    game = race("pad1", "pad2")
    game.ask("pad.plug_in(), other_pad.plug_in()")
    game.until("game.progress")
    game.ask("pad.button('dpup', 1), other_pad.axis('leftx', 1)")
    reaches(game, 0, (1, 1))
    reaches(game, 1, (3, 3))
    game.ask("other_pad.unplug()")
    game.until("page() == 'Pause'")
    game.ask("pad.button('dpup', 0), other_pad.plug_in(), pad.button('b', 1)")
    game.until("page() == 'Playing'")
    game.ask("other_pad.axis('leftx', 0.8), other_pad.axis('lefty', 0.8)")
    assert game.until("game.tape.result")["winners"] == [1]

    def both_ask_for_more():
        for is_down in (False, True):
            game.ask(f"pad.button('a', {is_down}), other_pad.button('a', {is_down})")
        return game.ask("not game.result")

    eventually(both_ask_for_more)
    assert game.ask("game.state()") == {"wins": [0, 1, 0]}


def test_two_players_on_one_keyboard(race):
    game = race("arrows", "wasd")
    game.until("game.progress")
    game.press("Up", "d", "e", "slash")
    reaches(game, 0, (1, 1))
    for square, keys in (((3, 3), "s"), ((3, 4), "d"), ((4, 4), "s"), ((4, 5), "d")):
        reaches(game, 1, square)
        game.press(keys, "period")
    assert game.until("game.tape.result")["winners"] == [1]
