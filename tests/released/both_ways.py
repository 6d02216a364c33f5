"""Today's program against the released one, which comes from git's history.

`scripts/test tests/released/both_ways.py` runs it. It needs a clone that is not shallow.
"""

import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from game.store.replays import read_replay
from tests.support.desktop import running

RELEASED = "04f2c87"
TODAY = Path(__file__).parents[2]
OPEN = {
    "released": "from game.common.network import Joining\n"
    "from game.shell.pages.joining import join\n"
    "join(sofa.session, WARS, Joining(sys.argv[1], 'Ada'))",
    "today": "from game.net.handshake import Join\n"
    "from game.wars.menus.joining import GuestPage\n"
    "sofa.session.open(GuestPage(sofa.session, WARS, sys.argv[1], Join(1, 'Ada')))",
}
# The whole session but for its window: it presses keys until it has a replay to keep.
GUEST = """
import random, sys, time
from game.wars.game import WARS
from tests.support.shell import Sofa
sofa, dice = Sofa(), random.Random(0)
{}
while not sofa.session.store.replay_names():
    time.sleep(0.04)
    assert len(sofa.session.pages) > 1, sofa.session._notice
    if len(sofa.wait(0.02).session.pages) > 2:
        sofa.press(dice.choice(["W", "W", "A", "D", "Space"]))
sofa.wait(3).quit()
"""


@pytest.fixture(scope="session")
def trees(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.check_output(["git", "archive", RELEASED], cwd=TODAY)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return {"released": folder, "today": TODAY}


@pytest.mark.parametrize(("host", "guest"), [("today", "released"), ("released", "today")])
@pytest.mark.parametrize(
    "flags",
    [
        "--pace turns --rules plunder --to 2 --seats ship,guest,ship,ship --teams pairs",
        "--pace live --turn-ms 100 --rules hunt --to 1 --seats guest,ship,ship",
    ],
)
def test_a_whole_game_leaves_both_with_one_replay(host, guest, flags, trees, home, tmp_path):
    record = tmp_path / "host.replay"
    common = f"host --headless --json --port 0 --hall 11 --seed 2 --record {record}"
    command = (sys.executable, "-m", "game", *common.split(), *flags.split())
    with running(*command, cwd=trees[host], stdout=subprocess.PIPE, text=True) as hosting:
        address = f"127.0.0.1:{json.loads(hosting.stdout.readline())['port']}"
        playing = (sys.executable, "-c", GUEST.format(OPEN[guest]), address)
        subprocess.run(playing, cwd=trees[guest], check=True, timeout=120)
        result = json.loads(hosting.stdout.readline())
    (kept,) = home.glob("replays/*.replay")
    assert read_replay(kept).commands == read_replay(record).commands
    for tree in trees.values():
        verify = (sys.executable, "-m", "game", "replay", kept, "--json")
        assert json.loads(subprocess.check_output(verify, cwd=tree))["result"] == result
    assert result["winner"] is not None
