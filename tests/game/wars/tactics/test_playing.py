"""Tactics from the menus and the command line: playing, saving, and what is refused."""

import json
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game.cli import main
from game.common.contract import Request
from game.common.errors import RefusedError
from game.net.handshake import Join, Refused
from game.wars import arenas
from game.wars.arenas import ROOM_SEATS
from game.wars.flat import flatten
from game.wars.learning.simulation import simulate
from game.wars.match.company import Hosting
from game.wars.match.lobby import Lobby
from game.wars.match.world import play_turn, start_world
from game.wars.parallel import parallel_env
from game.wars.rules.options import options_from
from game.wars.rules.terms import FOR_TACTICS, STYLES, Action
from tests.support.fights import STANDARD_ROOM
from tests.support.shell import Sofa

FIXTURES = Path(__file__).parents[3] / "fixtures"
ROOM = [word for key, value in STANDARD_ROOM.items() for word in (f"--{key}", value)]
LEGEND = "legend: wall #, open ., drum D, vent V"
YARD = ["#########", "#.......#", "#..D.V..#", *["#.......#"] * 3, "#########"]


def run(capsys, *arguments):
    try:
        status = main([*map(str, arguments)])
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()


def in_a_room(seed=7):
    return Sofa().choose("Tactics").press(*str(seed), "Space")


class TestInTheWindow:
    def test_the_keys_and_the_pad_make_the_four_new_moves(self):
        for controls in (["Q", "E", "F"], ["pad:leftshoulder", "pad:rightshoulder", "pad:b"]):
            sofa = in_a_room(3).press("W", *controls)
            assert list(sofa.page.run.replay().commands[5::5]) == [6, 7, 64]

    def test_a_move_that_cannot_be_made_clicks_says_why_and_costs_no_turn(self):
        sofa = in_a_room().press("Space", "Space")
        assert [cue.name for cue in sofa.feedback.cues] == ["wars-empty"]
        assert ("Your gun is hot" in sofa.words, sofa.page.run.progress) == (True, 1)
        assert "You have no gear" in sofa.press("C").words

    def test_the_classic_game_ignores_them_and_its_row_stays_the_race(self):
        sofa = in_a_room().press("Escape").choose("Leave").start().press(*"QEFC")
        assert (sofa.page.run.progress, sofa.page.run.options) == (0, options_from())

    def test_a_game_is_saved_continued_scored_and_watched(self):
        whole = in_a_room().pilot().page.run.replay()
        in_a_room().pilot(6).quit()
        sofa = Sofa().choose("Continue").pilot()
        assert sofa.page.run.replay().checksums == whole.checksums
        assert ("You win" in sofa.words, "Hits taken" in sofa.words) == (True, True)
        assert sofa.session.store.scores()[0].summary.startswith("Tactics, last: Won in")
        sofa.page.watch()
        for _ in range(7):
            assert "TURN" in sofa.press("V").wait(0.7).words

    def test_the_others_fight_on_once_you_are_out(self, home):
        (home / "settings.toml").write_text("[setup.wars]\ntactics_are_allied = false")
        sofa = in_a_room()
        run = sofa.page.run
        board = run.match.world.board
        board.shield[0, 0], board.turn[0] = 1, 6
        board.squares[0, 0] = board.arena.is_vent.argmax()
        run.tick(sofa.page._clock, Action.WAIT)
        assert "You are out" in sofa.wait(0.1).words
        while not run.result and sofa.now < 60:
            sofa.wait(0.5)
        assert run.result.summary.startswith("Tactics, last: Lost with 0 kills")

    def test_friends_choose_the_style_and_their_hulls_and_have_four_keys_each(self, home):
        chosen = ['shared_style = "tactics"', 'shared_pace = "turns"', 'hull_1 = "lancer"']
        (home / "settings.toml").write_text("\n".join(["[setup.wars]", *chosen]))
        sofa = Sofa().choose("With friends").press("W", "Up", "Space").press("F", "L")
        assert ("A lancer has no parry" in sofa.words, sofa.page.run.progress) == (True, 0)
        run = sofa.press(".").page.run
        assert [hull.name for hull in run.options.seat_hulls] == [
            "scout",
            "lancer",
            "gunner",
            "rammer",
        ]
        assert list(run.replay().commands[:2]) == [64, 5]

    def test_a_stored_binding_keeps_its_key_and_the_new_move_gets_a_free_one(self, home):
        (home / "settings.toml").write_text('[bindings.wars]\nwait = ["key:F", "key:.", "pad:y"]')
        sofa = in_a_room().press("F", "Z")
        assert list(sofa.page.run.replay().commands[::5]) == [5, 64]
        assert sofa.wait(9).told == [
            "Parry is on Z, since you use its usual control",
            "Use gear is on X, since you use its usual control",
        ]
        assert Sofa().start().wait(9).told == []

    def test_how_to_play_has_the_new_rules_and_keys(self):
        words = Sofa().choose("Tactics", "How to play").words
        assert all(each in words for each in ("Read the red", "Q E sidestep", "F parry", "hook"))

    def test_a_stored_save_and_replay_open(self, home, capsys):
        shutil.copytree(FIXTURES / "tactics" / "saves", home / "saves")
        assert Sofa().choose("Continue").page.run.progress == 6
        assert run(capsys, "replay", FIXTURES / "tactics" / "room.replay", "--verify")[0] == 0


class TestCommands:
    def test_a_trace_has_the_style_the_danger_and_each_hit(self, capsys):
        out = run(capsys, "simulate", "wars", *ROOM, "--pilot", "masher", "--trace")[1]
        first, *lines = map(json.loads, out.splitlines())
        assert (first["style"], first["hulls"][:2]) == ("tactics", ["scout", "gunner"])
        assert all(first["rows"][y][x] == "." for x, y in first["drums"] + first["vents"])
        assert all(line["danger"] for line in lines[:-1] if any(r["aimed"] for r in line["racers"]))
        hits = [e for line in lines for e in line["events"] if e.get("victim") == 0]
        assert [(hit["kind"], hit["by"]) for hit in hits] == [
            *[("hit", "bolt")] * 2,
            ("kill", "bolt"),
        ]
        assert lines[-1]["racers"][0].items() >= {"x": None, "y": None, "gear": None}.items()
        out = run(capsys, "simulate", "wars", *ROOM, "--pilot", "masher", "--json")[1]
        assert json.loads(out)["hits_taken"][0] == 3

    @pytest.mark.parametrize(
        ("flags", "cause"),
        [
            ("--rules last", "last needs the tactics style"),
            ("--hulls scout,scout,scout,scout", "hulls need the tactics style"),
            ("--pilot planner", "classic style is script or expert"),
            ("--look 3", "needs the tactics style"),
            ("--style tactics --pilot expert", "masher or planner"),
            ("--style tactics --hulls scout,scout", "each of 4 seats, not 2"),
            ("--style tactics --hulls tank,scout,scout,scout", "not 'tank'"),
            ("--style tactics --hulls bomber,scout,scout,scout", "only a ship can be a bomber"),
            ("--style tactics --rules last --to 3", "--to does not apply"),
            ("--style tactics --arena foundry --hall 13", "has its own size"),
            ("--style tactics --challenge 2", "not both"),
        ],
    )
    def test_options_that_cannot_go_together_are_refused(self, capsys, flags, cause):
        status, out, err = run(capsys, "simulate", "wars", *flags.split())
        assert (status, out, cause in err) == (2, "", True), err

    def test_the_usual_side_and_speed_depend_on_the_arena_and_style(self):
        room, hall = options_from(**STANDARD_ROOM), options_from()
        assert (room.hall, room.turn_ms, hall.hall, hall.turn_ms) == (11, 500, 21, 200)

    def test_a_bot_meets_the_pilots_in_a_tournament(self, mazewars, tmp_path):
        (bot := tmp_path / "parrier.py").write_text(
            "class Bot:\n    def act(self, seen):\n"
            "        return 'parry' if seen['moves'][8] else 'sidestep-left'\n"
        )
        flags = ("--style", "tactics", "--rules", "last", "--arena", "furnace", "--look", 1)
        done = mazewars("tournament", bot, "planner", *flags, "--games", 2, "--json")
        assert [(b["wins"], b["forfeits"]) for b in json.loads(done.stdout)["bots"]] == [
            (0, 0),
            (2, 0),
        ]


class TestArenas:
    def read(self, tmp_path, *lines, style="tactics"):
        (path := tmp_path / "yard.txt").write_text("\n".join(lines))
        return arenas.arena_for(options_from(style=style), 0, path)[0]

    def test_a_legend_marks_fixtures_which_are_floor_in_the_classic_style(self, tmp_path):
        for lines in ([LEGEND, *YARD], [LEGEND.upper(), *(",".join(row.lower()) for row in YARD)]):
            assert self.read(tmp_path, *lines).marked_rows() == tuple(YARD)
        classic = self.read(tmp_path, LEGEND, *YARD, style="classic")
        assert classic.marked_rows()[2] == "#.......#"

    def test_fixtures_keep_their_places_when_a_wall_is_added(self, tmp_path):
        bare = [row[1:] for row in YARD[1:]]
        assert self.read(tmp_path, LEGEND, *bare).marked_rows() == tuple(YARD)

    @pytest.mark.parametrize(
        ("legend", "cause"),
        [
            ("legend: wall #, open ., drum D, vent D", "gives 'D' two meanings"),
            ("legend: wall #, open ., drum D", "unknown character V"),
            ("legend: wall #, open ., drum D, vent", "no character for vent"),
            ("legend: wall #, open ., barrel D, vent V", "no such thing as barrel"),
        ],
    )
    def test_a_bad_legend_is_refused(self, tmp_path, legend, cause):
        with pytest.raises(RefusedError, match=cause):
            self.read(tmp_path, legend, *YARD)

    def test_fixtures_that_leave_no_room_are_refused(self, tmp_path):
        rows = [row.replace("...", "VVV", 1) for row in YARD]
        with pytest.raises(RefusedError, match="clear of its drums and vents, and 2 seats need 24"):
            arenas.check_room(self.read(tmp_path, LEGEND, *rows), 2)
        with pytest.raises(RefusedError, match="45 drums"):
            self.read(tmp_path, LEGEND, "#" * 17, *["#" + "D" * 15 + "#"] * 3, "#" * 17)

    def test_rooms_differ_seat_five_and_have_fixtures_and_no_dead_end(self):
        rooms = [arenas.room(11, seed) for seed in range(40)]
        assert len({room.marked_rows() for room in rooms}) == 40
        for room in rooms:
            arenas.check_room(room, 5)
            assert (len(room.drums), room.is_vent.sum()) == (3, 3)
            assert (room.clear_run.reshape(-1, 4) > 0).sum(axis=1).min() >= 2

    def test_a_menus_room_grows_to_seat_everyone(self, home):
        for side, seats in ROOM_SEATS.items():
            assert min(arenas.most_seats(arenas.room(side, seed)) for seed in range(30)) >= seats
        (home / "settings.toml").write_text("[setup.wars]\ntactics_ships = 7")
        assert in_a_room().page.run.report.arena.title == "Room 15"

    @pytest.mark.parametrize("name", FOR_TACTICS)
    def test_in_each_bundled_arena_the_planner_wins_and_the_masher_does_not(self, name):
        room = STANDARD_ROOM | {"arena": name}
        masher, planner = (
            simulate(Request(options_from(**room, **pilot)), range(20)).wins[0]
            for pilot in ({"pilot": "masher"}, {"look": 1})
        )
        assert masher <= 3 < 15 <= planner


class TestElsewhere:
    def test_an_older_guest_is_told_to_update(self):
        classic, tactics = (
            Hosting(Request(options_from(style=style, seats="guest,guest,ship")))
            for style in STYLES
        )
        with pytest.raises(RefusedError, match="Update it"):
            Lobby(tactics).admit(Join(1), print, 0)
        lobby, heard = Lobby(classic), []
        lobby.admit(Join(1), heard.append, 0)
        newer = lobby.admit(Join(1, styles=STYLES), id, 0)
        lobby.change(tactics)
        lobby.start(0)
        assert (isinstance(heard[-1], Refused), lobby.company.guests) == (True, [newer])

    @pytest.mark.parametrize("version", [0, 1])
    def test_the_environments_grow_only_in_tactics(self, version):
        name = f"game.wars.env:MazeWars-v{version}"
        env = gymnasium.make(name, style="tactics", rules="last", arena="room")
        check_env(env.unwrapped, skip_render_check=True)
        assert (env.action_space.n, gymnasium.make(name).action_space.n) == (10, 6)

    def test_a_batch_sees_what_one_game_does_and_ends_when_you_are_out(self):
        given = {"style": "tactics", "rules": "last", "arena": "furnace"}
        many = gymnasium.make_vec("game.wars.env:MazeWars-v1", 3, **given)
        one = gymnasium.make("game.wars.env:MazeWars-v0", **given)
        game = options_from(**given).told() | {"seat": 0}
        many.reset(seed=4)
        one.reset(seed=5)
        for turn in range(70):
            flat, rewards, ends, _, _ = many.step(np.full(3, turn % 10))
            seen, reward, has_ended, _, info = one.step(turn % 10)
            assert seen in one.observation_space
            np.testing.assert_equal(
                (flat[1], rewards[1], ends[1]), (flatten(seen, game), reward, has_ended)
            )
            if has_ended:
                break
        assert (reward, info["events"]["destroyed"]) == (-1, True)

    def test_several_learners_have_ten_moves(self):
        env = parallel_env(seats="player,player", style="tactics", hulls=["rammer", "lancer"])
        env.reset(seed=1)
        seen, *_ = env.step({"player_0": 8, "player_1": 9})
        assert seen["player_0"] in env.observation_space("player_0")


@pytest.mark.parametrize("style", STYLES)
def test_a_master_beats_a_player_who_never_moves_and_always_fires(style):
    duel = {"rules": "hunt", "seats": "ship,player", "difficulty": "master", "hall": 11, "to": 2}
    world = start_world(options_from(**duel, style=style), range(20))
    for _ in range(90):
        world, _ = play_turn(world, {1: np.full(20, Action.FIRE, np.int8)})
    assert (world.board.winner == 0).sum() >= 14
