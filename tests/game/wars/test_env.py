import copy
import hashlib
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from game.cli import main
from game.wars.flat import flatten
from game.wars.knowledge.looking import look
from game.wars.knowledge.observing import observe
from game.wars.learning.pictures import PICTURE_SIZE
from game.wars.match.world import play_turn, start_world
from game.wars.parallel import parallel_env
from game.wars.rules import terms
from game.wars.rules.options import options_from
from tests.support.boards import board_from
from tests.support.desktop import eventually

ID = "game.wars.env:MazeWars-v0"
FLAT = "game.wars.env:MazeWars-v1"
EXAMPLES = re.findall(
    r"```python\n(.*?)```",
    (Path(__file__).parents[3] / "docs/environments.md").read_text("utf-8"),
    re.S,
)


def run(source):
    return subprocess.check_output([sys.executable, "-W", "error", "-c", source], text=True)


@pytest.mark.parametrize("name", [ID, FLAT])
def test_gymnasiums_own_check_passes_with_no_warning(name):
    check_env(gymnasium.make(name).unwrapped)  # pytest turns any warning into an error


def test_the_manuals_examples_run_and_the_first_leaves_a_replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run("\n".join(EXAMPLES[:2]) + "print(seen['pose'].shape)") == "(4096, 3)\n"
    assert run(EXAMPLES[2] + "print(terminated['player_1'])") == "True\n"
    assert run(EXAMPLES[3] + "print(seen.shape, *info['seat'][:5])") == "(4096, 394) 0 1 2 3 0\n"
    assert main(["replay", "episodes/seed-0-1.replay", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ticks"] == 100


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
    world, env, rewards = start_world(options_from(hall=11), [3]), gymnasium.make(ID, hall=11), 0
    env.reset(seed=3)
    while world.board.winner[0] < 0:
        world, moves = play_turn(world)
        _, reward, terminated, _, info = env.step(moves[0].outcome.action[0])
        rewards += reward
    assert (terminated, info["winner"]) == (True, world.board.winner[0])
    assert rewards == world.board.gems[0, 0] > 0


@pytest.mark.parametrize("name", [ID, FLAT])
def test_the_vector_environment_matches_gymnasiums_own_through_resets(name):
    settings = {"hall": 11, "difficulty": "hard", "max_episode_steps": 110}
    ours, theirs = (
        gymnasium.make_vec(name, 3, mode, **settings) for mode in ("vector_entry_point", "sync")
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


def test_version_0_has_the_spaces_and_episodes_that_it_was_released_with():
    env, digest = gymnasium.make(ID, hall=13, difficulty="hard"), hashlib.sha256()
    for space in env.observation_space.values():
        digest.update(space.low.tobytes() + space.high.tobytes())
    env.reset(seed=7)
    for turn in range(600):
        seen, reward, terminated, _, info = env.step(turn * turn % 11 % 6)
        digest.update(b"".join(seen[name].tobytes() for name in sorted(seen)))
        digest.update(repr((reward, terminated, info["winner"])).encode())
        if terminated:
            env.reset()
    assert digest.hexdigest()[:16] == "3c3132bd00cefda4"


@pytest.mark.parametrize("name", [ID, FLAT])
@pytest.mark.parametrize(
    "options",
    [
        {"rules": "plunder", "to": 8, "hall": 11},
        {"rules": "hunt", "arena": "bridge"},
        {"arena": "maze", "hall": 11},
    ],
)
def test_bounds_follow_the_options_and_rewards_add_up_to_the_score(name, options):
    env, total = gymnasium.make(name, **options), 0
    seen, info = env.reset(seed=np.array(1))
    games = env.unwrapped._games
    assert (info["seed"], info["rows"]) == (1, games.world.board.arena.rows())
    for _ in range(150):
        seen, reward, *_, info = env.step(play_turn(games.world)[1][0].outcome.action[0])
        assert seen in env.observation_space
        assert (reward > 0) <= (info["events"]["gem"] or info["events"]["kill"])
        total += reward
    board = games.world.board
    assert total == board.options.scores(board.gems, board.kills)[0, 0] > 0


def test_the_flat_observation_is_the_same_from_any_square_and_facing():
    east, south = (
        "# # # #\n# . . .\n# . # .\n# . . 0>. * 1<",
        "# # # #\n# . . .\n# . # .\n# . . 0v\n# . # .\n# . . *\n# . # 1^",
    )
    game = {"rules": "race", "to": 5, "teams": None, "seat": 0}
    first, second = (
        flatten(observe(look(board_from(d, size=21), 0)), game)[0] for d in (east, south)
    )
    assert first[16:21].tolist() == second[16:21].tolist() == pytest.approx([1, 0.2, 0, 1, 0])
    assert (
        first[41:48].tolist() == second[41:48].tolist() == pytest.approx([1, 0.3, 0, 1, 0, -1, 0])
    )


def test_copies_share_the_tables_and_only_a_new_seed_changes_the_future():
    def future(env):
        return [env.step(turn % 5)[0]["table"].tolist() for turn in range(200)]

    env = gymnasium.make(ID, hall=11, render_mode="rgb_array").unwrapped
    env.reset(seed=1)
    env.step(0)
    env.render()
    data = pickle.dumps(env)
    assert len(data) < 20_000
    *twins, other = copy.deepcopy(env), pickle.loads(data), env.clone(), env.clone(seed=2)
    assert {id(twin._games.world.board.arena) for twin in twins} == {
        id(env._games.world.board.arena)
    }
    assert data_equivalence(other._perceive()[0], env._perceive()[0])
    assert twins[1].render().any()
    assert list(map(future, twins)) == [future(env)] * 3 != [future(other)] * 3
    for each in (env, twins[1]):
        each.close()


def test_numpy_seeds_and_no_step_limit_mean_the_same_in_a_vector():
    envs = gymnasium.make_vec(ID, 2, max_episode_steps=-1)
    assert envs.reset(seed=np.array([4, 9]))[1]["seed"].tolist() == [4, 9]
    envs.unwrapped._games.turns_played += 10**6
    assert not envs.step(np.array([5, 5]))[3].any()


def test_an_async_environment_renders_or_names_the_remedy():
    source = f"""
import gymnasium, warnings
warnings.simplefilter("ignore")
for _ in "12":
    envs = gymnasium.make_vec({ID!r}, 1, "async", render_mode="rgb_array", arena="rooms")
    envs.reset()
    try:
        print(envs.render()[0].shape)
    except Exception as error:
        print(error)
    (env := gymnasium.make({ID!r}, render_mode="rgb_array")).reset()
    env.render()
"""
    first, second = run(source).splitlines()
    assert first == "(540, 960, 3)" and '"context": "spawn"' in second


def test_human_mode_opens_the_games_window_with_sound(desktop, sound_server, monkeypatch):
    for name, value in (desktop.env | sound_server.env).items():
        monkeypatch.setenv(name, value)
    env = gymnasium.make(ID, render_mode="human")
    env.reset(seed=0)
    assert desktop.xdotool("search", "--name", "^Maze Wars$")
    eventually(lambda: abs(sound_server.record(lambda: env.step(2), 0.5)).max() > 0.02)
    env.close()


def test_pettingzoos_own_checks_pass_and_observations_lie_in_their_space():
    parallel_api_test(parallel_env(hall=11, max_cycles=60), 100)
    parallel_seed_test(lambda: parallel_env(max_cycles=60))
    env = parallel_env(
        ["player", "ship", "player"], rules="hunt", teams="1,2,1", hall=11, shaped=True
    )
    seen, _ = env.reset(seed=0)
    assert env.agents == ["player_0", "player_2"]
    for number, agent in enumerate(env.agents):
        env.action_space(agent).seed(number)
    while env.agents:
        seen, *_ = env.step({agent: env.action_space(agent).sample() for agent in env.agents})
        assert all(row in env.observation_space(agent) for agent, row in seen.items())


@pytest.mark.parametrize(
    "options",
    [
        {"seats": "player,player,player,player", "rules": "hunt", "to": 1, "hall": 11},
        {"seats": "player,ship:hard,player", "teams": "1,2,1", "to": 1, "hall": 11},
        {
            "seats": "player,player,player",
            "style": "tactics",
            "rules": "hunt",
            "to": 1,
            "arena": "foundry",
        },
        {"seats": "player,ship,player", "style": "tactics", "rules": "last", "arena": "furnace"},
    ],
    ids=["classic", "team", "tactics", "last"],
)
def test_a_batch_of_self_play_equals_pettingzoos_games_step_for_step(options):
    singles = [parallel_env(shaped=True, max_cycles=70, **options) for _ in range(3)]
    rows = [(env, agent) for env in singles for agent in env.possible_agents]
    batch = gymnasium.make_vec(FLAT, len(rows), shaped=True, max_episode_steps=70, **options)

    def unmasked(info, row):
        shared = (key for key in info if not key.startswith("_") and key != "rows")
        return {
            k: unmasked(info[k], row) if k == "events" else info[k][row].tolist() for k in shared
        }

    def plain(info):
        return {k: np.array(v).tolist() for k, v in info.items() if k != "rows"}

    def begun(env, seed=None):
        seen, infos = env.reset(seed=seed)
        return seen, *(dict.fromkeys(seen, value) for value in (0, False, False)), infos

    seen, _ = batch.reset(seed=4)
    firsts = [row for game, env in enumerate(singles) for row in begun(env, 4 + game)[0].values()]
    assert np.array_equal(seen, firsts)
    batch.action_space.seed(0)
    endings = 0
    for _ in range(100):
        *ours, info = batch.step(actions := batch.action_space.sample())
        chosen = iter(actions)
        for env in singles:
            moves = {agent: next(chosen) for agent in env.possible_agents}
            *theirs, infos = env.step(moves) if env.agents else begun(env)
            assert env.state() in env.state_space
            for agent in moves:
                row = rows.index((env, agent))
                assert all(map(np.array_equal, (o[row] for o in ours), (t[agent] for t in theirs)))
                assert unmasked(info, row) == plain(infos[agent])
        endings += np.sum(ours[2:])
    assert endings


def test_rows_must_fill_whole_games_and_any_row_restarts_its_game():
    for make in gymnasium.make, lambda *given, **seats: gymnasium.make_vec(*given, 3, **seats):
        with pytest.raises(ValueError, match="num_envs that 2 divides"):
            make(ID, seats="player,player")
    envs = gymnasium.make_vec(ID, 4, seats="player,player", style="tactics", hall=11)
    envs.reset(seed=[7, 8])
    envs.step(np.full(4, 5))
    seen, info = envs.reset(options={"reset_mask": np.array([False, False, False, True])})
    assert (seen["clock"][:, 0].tolist(), info["seat"].tolist()) == ([2, 2, 1, 1], [0, 1, 0, 1])
    assert seen in envs.observation_space


def test_pettingzoos_state_hides_nothing_and_keeps_its_shape_from_room_to_room():
    env = parallel_env(style="tactics", arena="room")
    for seed in range(3):
        env.reset(seed=seed)
        board = env._games.world.board
        things = board.squares.shape[1]
        assert env.state() in env.state_space
        x = env.state()[things : 2 * things] * board.arena.width
        assert x.round().tolist() == board.arena.x[board.squares[0]].tolist()


@pytest.mark.parametrize("style", ["classic", "tactics"])
def test_a_batch_of_self_play_records_each_game_though_their_turns_differ(style, tmp_path):
    envs = gymnasium.make_vec(ID, 6, seats="player,player,player", style=style, record=tmp_path)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for turn in range(12):
        envs.step(envs.action_space.sample())
        if not turn:
            envs.reset(options={"reset_mask": np.arange(6) < 3})
    envs.close()
    assert [main(["replay", str(path), "--verify"]) for path in tmp_path.iterdir()] == [0] * 3
