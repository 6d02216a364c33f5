import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from game.wars.bots.pictures import PICTURE_SIZE
from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import observe
from game.wars.options import Options
from game.wars.playing.race import play_turn, start_race
from game.wars.rules import terms
from tests.support.boards import board_from

ID = "game.wars.env:MazeWars-v0"
EXAMPLES = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/bots.md").read_text("utf-8"), re.S
)


def run(source):
    return subprocess.check_output([sys.executable, "-W", "error", "-c", source], text=True)


def test_gymnasiums_own_check_passes_with_no_warning():
    check_env(gymnasium.make(ID).unwrapped)  # pytest turns any warning into an error


def test_the_manuals_bot_has_30_lines_and_wins_some_games():
    assert len(EXAMPLES[0].splitlines()) <= 30
    assert int(re.fullmatch(r"Won (\d+) of 10\n", run(EXAMPLES[0]))[1]) >= 2


def test_the_manuals_vector_example_runs():
    assert run(EXAMPLES[1] + "print(seen['pose'].shape)") == "(4096, 3)\n"


def test_random_play_wins_nothing():
    envs, winners = gymnasium.make_vec(ID, 200, difficulty="easy"), []
    envs.reset(seed=0)
    envs.action_space.seed(0)
    while len(winners) < 200:
        seen, _, terminated, _, info = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
        winners += info["winner"][terminated].tolist()
    assert set(winners) == {1, 2, 3}


def test_an_observation_says_what_the_manual_says():
    drawing = """
        # # # # # # # #
        # 3>. 0>. r . 1<
        # . # . # * # .
        # . . . . 2^. .
    """
    board = board_from(drawing, size=21, turn=7, aim={1: 2, 3: 1}, rounds={0: 9}, kills={2: 4})
    board.box_x[0, 0], board.box_y[0, 0] = 6, 2
    seen = {name: array[0].tolist() for name, array in observe(look(board, 0)).items()}
    assert seen == {
        "pose": [3, 1, terms.EAST],
        "clear": [16, 18, 2, 0],
        "gauges": [9, 8],
        "clock": [7, 3],
        "table": [[0, 0, 0], [0, 0, 0], [0, 4, 0], [0, 0, 0]],
        "ships": [[7, 1, 1, 4, terms.WEST, 1], [5, 3, 0, 0, terms.NORTH, 0], [-1, -1, 0, 0, -1, 0]],
        "crates": [[5, 1, 1, 2]] + [[-1, -1, 0, 0]] * 5,
        "gem": [5, 2, 1, 0],
        "box": [5, 1, 7, 3],
        "warnings": [1, 0, 1, 0],
    }


def test_a_seed_gives_the_commands_game_and_each_gem_is_a_reward():
    race, env, rewards = start_race(Options(hall=11), [3]), gymnasium.make(ID, hall=11), 0
    env.reset(seed=3)
    while race.board.winner[0] < 0:
        race, moves = play_turn(race)
        _, reward, terminated, _, info = env.step(moves[0].outcome.action[0])
        rewards += reward
    assert (terminated, info["winner"]) == (True, race.board.winner[0])
    assert rewards == race.board.gems[0, 0] > 0


def test_the_vector_environment_matches_gymnasiums_own_through_resets():
    settings = {"hall": 11, "difficulty": "hard", "max_episode_steps": 110}
    ours, theirs = (
        gymnasium.make_vec(ID, 3, mode, **settings) for mode in ("vector_entry_point", "sync")
    )
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    ours.action_space.seed(0)
    endings = np.zeros(2)
    for _ in range(400):
        actions = ours.action_space.sample()
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        endings += np.sum(result[2:4], axis=1)
    assert endings.all()
    mask = np.array([True, False, True])
    restarted = (
        envs.reset(seed=[1, 2, None], options={"reset_mask": mask}) for envs in (ours, theirs)
    )
    assert data_equivalence(*(seen for seen, _ in restarted), exact=True)


def test_rendering_is_the_real_screen_for_each_of_several_environments():
    first, second = (gymnasium.make(ID, render_mode="rgb_array") for _ in range(2))
    vector = gymnasium.make_vec(ID, 2, render_mode="rgb_array")
    vector.reset(seed=1)
    vector.step(np.array([2, 2]))
    pictures = []
    for seed, env in ((1, first), (2, second)):
        env.reset(seed=seed)
        env.step(2)
        pictures.append(env.render())
    second.close()
    assert pictures[0].shape == (PICTURE_SIZE[1], PICTURE_SIZE[0], 3)
    assert not np.array_equal(*pictures)
    assert np.array_equal(first.render(), pictures[0])
    assert np.array_equal(vector.render(), pictures)
    first.close()
    vector.close()


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda env: gymnasium.make(ID, hall=20), "odd number from 11 to 41, not 20"),
        (lambda env: gymnasium.make_vec(ID, 0), "from 1 up, not 0"),
        (lambda env: gymnasium.make_vec(ID, max_episode_steps=0), "from 1 up, not 0"),
        (lambda env: gymnasium.make(ID, ships_ignore_gem="no"), "True or False"),
        (lambda env: env.reset(seed=-1), "from 0 to 9223372036854775807, not -1"),
        (lambda env: env.step(6), "from 0 to 5, not 6"),
        (lambda env: env.step(-1), "from 0 to 5, not -1"),
        (lambda env: env.step(1.5), "from 0 to 5, not 1.5"),
        (lambda env: env.step("fire"), "from 0 to 5, not 'fire'"),
    ],
)
def test_a_value_out_of_range_gets_the_range_and_loses_nothing(misuse, message):
    env = gymnasium.make(ID)
    env.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        misuse(env)
    assert env.step(5)[0]["clock"][0] == 2


def test_one_bad_action_in_a_batch_is_refused():
    envs = gymnasium.make_vec(ID, 3)
    envs.reset(seed=0)
    with pytest.raises(ValueError, match="from 0 to 5, not 262"):
        envs.step(np.array([0, 262, 1]))
    with pytest.raises(ValueError, match=r"shape \(3,\), not \(2,\)"):
        envs.step(np.array([0, 1]))
