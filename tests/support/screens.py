"""The real screen, set up on a board drawn as text."""

from unittest import mock

from game.common.contract import Player
from game.wars.options import Options
from game.wars.screen import WarsScreen
from tests.support.boards import race_from


def screen_from(drawing, player=None, **settings):
    race = race_from(drawing, **settings)
    with mock.patch("game.wars.screen.start_race", return_value=race):
        options = Options(hall=race.board.hall.size)
        return WarsScreen(options, int(race.board.seed[0]), player or Player())
