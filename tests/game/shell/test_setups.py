"""Whatever a setup's rows offer can be chosen, alone or together, and then played."""

import random

import pytest

from game.cli.games import menus
from game.wars.menus.setups import TACTICS_ALONE, TOGETHER
from tests.support.shell import Sofa

SETUPS = {each.game.name: each.game.setup for each in menus()}
SETUPS |= {"tactics": TACTICS_ALONE, "together": TOGETHER}
ROUNDS = 4


@pytest.mark.parametrize("name", SETUPS)
def test_each_value_of_each_row_makes_a_request(name):
    setup = SETUPS[name]
    usual = {choice.key: choice.default for choice in setup.choices}
    seats = setup.seating.keys if setup.seating else ()  # which are filled by pressing buttons
    if setup is TOGETHER:
        usual |= {"player_1": "wasd", "player_2": "arrows"}
    for choice in (each for each in setup.choices if each.key not in seats):
        for value in choice.values:
            request = setup.request(usual | {choice.key: value})
            assert isinstance(request.options, setup.options)


@pytest.mark.parametrize(
    "row", ["Maze Wars", "Tactics", "With friends", "Labyrinth", "Cat and Mouse", "Hover"]
)
def test_any_values_together_start_a_game_or_show_a_problem(row):
    sofa, luck = Sofa(), random.Random(0)
    for _ in range(ROUNDS):
        sofa.session.go_home()
        page = sofa.choose(row).page
        if row == "With friends":
            sofa.press("W", "Up")
        if "More" in sofa.labels:
            sofa.choose("More")
        for _ in range(20):
            rows = [item for item in page.items() if item.adjust and item.label != "Network"]
            luck.choice(rows).adjust(luck.choice((-1, 1)))
        sofa.wait(0.02)
        page.start()
        sofa.play(0.1).press("W", "Space")
        assert sofa.page is not page or page.problem()


def test_you_fly_the_hull_that_you_pick_for_tactics():
    sofa = Sofa().choose("Tactics").select("Your hull").press("Left").choose("Start")
    assert sofa.page.run.replay().options["hulls"].startswith("warden,")
