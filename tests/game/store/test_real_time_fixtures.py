"""What the three real-time games stored in format 1 must always open whole."""

import shutil
from pathlib import Path

import pytest

from game.cli.games import GAMES
from game.common.runs.viewer import Viewer
from game.hover.state import Outcome
from tests.support.games import verdict_on
from tests.support.shell import Sofa

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1-real-time"


@pytest.fixture
def sofa(home):
    shutil.copytree(FIXTURES, home, dirs_exist_ok=True)
    return Sofa()


def test_each_replay_verifies_and_can_be_watched(sofa):
    store, results = sofa.session.store, {}
    for replay in map(store.load_replay, store.replay_names()):
        difference, results[replay.game] = verdict_on(GAMES[replay.game], replay)
        viewer = Viewer(GAMES[replay.game], replay, sofa.session.player)
        viewer.seek(replay.ticks, 0)
        assert (difference, len(viewer.presenter.frame(0, (640, 480), 1).insets) > 0) == (
            None,
            True,
        )
    assert results == {
        "labyrinth": {"won": True, "seconds": 5.833, "hinted": False},
        "chase": {"winners": [0], "seconds": 14.867},
        "hover": {"won": True, "score": 1623, "bumps": 11, "seconds_left": 226},
    }
    assert sofa.told == []


def test_each_save_carries_on(sofa):
    walker = sofa.choose("Labyrinth").select("Continue").press("Return").page.run.tape.state
    assert (len(walker.markers), walker.arc > 0) == (1, True)
    assert sofa.play(1.3).finish().page.run.tape.result["won"]

    run = (
        sofa.press("Q")
        .wait(1.1)
        .press("Escape")
        .choose("Leave", "Hover", "Continue")
        .play(1.3)
        .finish()
        .page.run
    )
    assert run.tape.state.outcome is Outcome.WON
    assert verdict_on(GAMES["hover"], run.replay()).first_difference is None
    assert run.presenter.stage._ghost

    run = (
        sofa.press("Q").wait(1.1).press("Escape").choose("Leave", "Cat and Mouse", "Solo").page.run
    )
    assert (run.wins, sofa.told) == ((1, 0, 0), [])
