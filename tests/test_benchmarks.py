"""The benchmarks are not run here, but what they build from the game's insides must still fit."""

from benchmarks import live, store
from game.common.player import Player
from game.common.runs.viewer import Viewer
from game.wars.game import WARS


def test_the_live_tour_reaches_every_game(home, capsys, monkeypatch):
    monkeypatch.setattr(live, "SECONDS_IN_A_MENU", 0)
    tour = live.Tour(home, seconds=1)
    for now in range(20):
        tour.advance(now)
    assert tour.finished
    assert capsys.readouterr().out.count("After ") == len(tour.games)


def test_the_long_replay_can_be_viewed(monkeypatch):
    monkeypatch.setattr(store, "TURNS", 50)
    viewer = Viewer(WARS, store.long_replay(), Player())
    viewer.seek(50, 0)
    assert viewer.tick == 50
