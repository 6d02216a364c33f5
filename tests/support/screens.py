"""The real screen, set up on a board drawn as text."""

from game.common.player import Player
from game.wars.options import Options
from game.wars.playing.run import WarsRun
from tests.support.boards import race_from


def screen_from(drawing, player=None, **settings):
    race = race_from(drawing, **settings)
    return WarsRun(Options(hall=race.board.arena.width), race, player or Player())
