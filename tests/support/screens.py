"""The real screen, set up on a board drawn as text."""

from game.common.player import Player
from game.wars.run import WarsRun
from tests.support.boards import world_from


def screen_from(drawing, player=None, **settings):
    return WarsRun(world_from(drawing, **settings), player or Player())
