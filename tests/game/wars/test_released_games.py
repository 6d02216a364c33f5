"""With the released options, every seed plays the very game that it played at `ed33083`.

Each digest is the SHA-256 of what `mazewars simulate wars --trace FLAGS` printed at that commit.
Keys that later versions add to a line are left out, so only a change to the game can fail this.
"""

import hashlib
import json
from pathlib import Path

import pytest

from game.cli import main

DIGESTS = json.loads((Path(__file__).parents[2] / "fixtures" / "released-games.json").read_text())
RELEASED_KEYS = "turn seat action events racers gem boxes round_crates shield_crates winner"


@pytest.mark.parametrize("flags", DIGESTS["traces"])
def test_a_seed_plays_the_released_game_move_for_move(flags, capsys):
    assert main(["simulate", "wars", "--trace", *flags.split()]) == 0
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    released = ({key: line[key] for key in RELEASED_KEYS.split()} for line in lines)
    text = "".join(f"{json.dumps(line)}\n" for line in released)
    assert hashlib.sha256(text.encode()).hexdigest() == DIGESTS["traces"][flags]


@pytest.mark.parametrize("flags", DIGESTS["totals"])
def test_a_batch_of_games_has_the_released_totals(flags, capsys):
    assert main(["simulate", "wars", "--json", *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out).items() >= DIGESTS["totals"][flags].items()
