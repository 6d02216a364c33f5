"""Setup, saves, scores, replays and the command line, for matches other than the usual one."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from engine.input.events import FileDropped
from game.cli import main
from game.common.errors import RefusedError
from game.common.player import Player
from game.common.runs.viewer import Viewer
from game.store.replays import read_replay
from game.wars import arenas
from game.wars.game import WARS
from tests.support.games import frame_of, recorded, started, verdict_on
from tests.support.shell import Sofa

FORMAT_2 = Path(__file__).parents[2] / "fixtures" / "format-2"
CHOICES = {
    "plunder": {"rules": "plunder", "arena": "rooms", "to": 2, "difficulty": "master"},
    "hunt": {"rules": "hunt", "arena": "maze", "hall": 13, "to": 3, "seats": "ship,player"},
    "teams": {"rules": "hunt", "hall": 15, "seats": "player,ship," * 4, "teams": "pairs"},
    "ships": {"arena": "plaza", "to": 2, "seats": "ship,ship,ship"},
}


@pytest.fixture
def level(tmp_path):
    rows = ["Two yards", "#" * 14, *["#.........#..#"] * 6, "#" * 14]
    (path := tmp_path / "yards.txt").write_text("\n".join(rows))
    return path


@pytest.mark.parametrize("chosen", CHOICES.values(), ids=CHOICES)
def test_a_saved_game_plays_on_as_if_it_had_never_stopped(chosen):
    run = started(WARS, 5, **chosen)
    for _ in range(9):
        run.tick(0)
    resumed = WARS.resume(run.replay(), json.loads(json.dumps(run.state())), Player())
    while not run.result:
        run.tick(0)
        resumed.tick(0)
    assert (resumed.replay(), resumed.result) == (run.replay(), run.result)
    assert verdict_on(WARS, run.replay()) == (None, run.tape.result)

    viewer = Viewer(WARS, run.replay(), Player())
    for _ in viewer.presenter.views:
        viewer.seek(run.progress // 2, 0)
        viewer.next_view(0)
        assert viewer.presenter.frame(1, (640, 480), 1).huds[0].panels


def test_files_of_format_2_open_whole(home):
    shutil.copytree(FORMAT_2, home, dirs_exist_ok=True)
    sofa = Sofa()
    for score in (scores := sofa.session.store.scores()):
        assert verdict_on(WARS, sofa.session.store.load_replay(score.replay))[1]["turns"] > 1
    run = sofa.choose("Continue").play(2.1).page.run
    assert (run.progress, verdict_on(WARS, run.replay())) == (31, (None, None))
    assert scores
    assert sofa.told == []


def test_saves_of_format_2_keep_their_seats_teams_devices_bots_and_days(home):
    shutil.copytree(FORMAT_2.with_name("format-2-seats"), home, dirs_exist_ok=True)
    sofa = Sofa()
    saves = [saved.save for saved in sofa.session.store.saves.of("wars")]
    assert sorted(save.replay.ticks for save in saves) == [5, 7, 9, 11]
    for save in saves:
        run = WARS.resume(save.replay, save.state, Player())
        assert run.options.as_data().items() >= save.replay.options.items()
        state = json.loads(json.dumps(run.state()))
        assert state | {"memories": None} == save.state | {"memories": None}
        for memory, stored in zip(state["memories"], save.state["memories"], strict=True):
            assert memory.items() >= stored.items()
        while not run.result:
            run.tick(0)
        assert verdict_on(WARS, run.replay()) == (None, run.tape.result)
    assert "Team two Player 1" in sofa.choose("With friends").words
    assert sofa.told == []


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["###", "#."], "one length"),
        (["." * 9] * 9, "inside a wall"),
        (["#" * 70] * 3, "at most 65"),
        (7, "a value in its level is wrong"),
    ],
)
def test_a_replay_with_a_bad_arena_is_refused(rows, cause):
    replay = started(WARS, arena="ring").replay()
    with pytest.raises(RefusedError, match=cause):
        WARS.rules_of(msgspec.structs.replace(replay, level=replay.level | {"rows": rows}))


def test_each_kind_of_match_has_its_own_scores_and_the_usual_one_keeps_its_name(level):
    kinds = [{}, {"rules": "hunt"}, {"teams": "1,2,1,2"}, {"arena": "maze"}, {"level": level}]
    runs = [started(WARS, **{"hall": 11, "to": 5 if not kind else 1} | kind) for kind in kinds]
    for run in runs:
        while not run.result:
            run.tick(0)
    assert runs[0].result.board == "Hall 11, normal"
    assert len({run.result.board for run in runs}) == len(kinds)


def test_again_carves_another_maze_but_restart_and_a_level_file_keep_theirs(level):
    for run, changes in (
        (started(WARS, arena="maze"), True),
        (started(WARS, level=level, arena="maze"), False),
    ):
        first = run.plan().rows
        run.restart()
        assert run.plan().rows == first
        run.play_again()
        assert (run.plan().rows != first) == changes
        assert run.client.screen.panes[0].stage.arena.rows() == run.plan().rows


def test_ships_alone_play_on_by_themselves():
    run = started(WARS, seats="ship,ship")
    for frame in range(60):
        frame_of(run, frame / 30)
    assert run.progress in (7, 8)


class TestMenus:
    def test_the_setup_shows_the_plan_of_the_game_that_it_starts(self):
        sofa = Sofa().choose("Maze Wars", "Rules", "Rules", "Arena")
        assert sofa.page.plan().rows == arenas.bundled("galleries").rows()
        assert not {"Size", "Ships seek the gem"} & set(sofa.labels)
        shown = sofa.press("Left", "Left").page.plan()
        paused = sofa.choose("Start").press("Escape").page.plan()
        assert (paused.title, paused.rows) == ("Maze 21", shown.rows)
        assert paused.rows[paused.you[1]][paused.you[0]] == "."

    def test_an_arena_too_small_for_its_racers_says_so_and_does_not_start(self):
        sofa = Sofa().choose("Maze Wars").select("Racers").press(*["Right"] * 4)
        page = sofa.select("Size").press(*["Left"] * 5).page
        page.demo.result()
        assert "65 open squares, and 8 seats need 96" in page.plan().problem
        assert sofa.choose("Start").page is page

    def test_a_file_dropped_on_the_setup_is_played_by_its_choices(self, level):
        sofa = Sofa().choose("Maze Wars", "Rules").send(FileDropped(level))
        replay = sofa.page.run.replay()
        assert (replay.options["rules"], replay.level["title"]) == ("plunder", "Two yards")
        assert "12 squares are cut off" in sofa.session._notice


class TestCommands:
    def lines(self, capsys, *arguments):
        assert not main(["simulate", "wars", *map(str, arguments)])
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    def test_a_trace_begins_with_the_match_and_a_hunt_has_no_gem(self, capsys):
        first, *_, last = self.lines(
            capsys, *["--rules", "HUNT", "--to", "1", "--hall", "11", "--trace"]
        )
        assert (first["rules"], first["to"], first["teams"]) == ("hunt", 1, None)
        assert first["seats"] == ["player", "ship", "ship", "ship"]
        assert first["rows"][1:3] == ["#.........#", "#.#.#.#.#.#"]
        assert (last["gem"], last["boxes"], last["winner"]) == (None, [], last["seat"])

    def test_a_trace_names_the_victim_of_a_theft(self, capsys):
        lines = self.lines(capsys, *["--rules", "plunder", "--hall", "11", "--trace"])
        kill, theft, *_ = next(ln["events"] for ln in lines if "plunder" in str(ln["events"]))
        assert theft == kill | {"kind": "plunder"}

    def test_a_win_counts_for_each_of_the_team(self, capsys):
        (totals,) = self.lines(
            capsys, *["--teams", "1,2,2,1", "--to", "2", "--games", "9", "--json"]
        )
        first, second, third, fourth = totals["wins"]
        assert (first + second, third, fourth) == (9, second, first)

    def test_a_level_is_simulated_and_recorded(self, capsys, level, tmp_path):
        path = tmp_path / "a.replay"
        assert not main(
            ["simulate", "wars", "--level", str(level), "--record", str(path), "--json"]
        )
        printed = capsys.readouterr()
        assert printed.err.count("12 squares are cut off") == 1
        level.unlink()
        assert verdict_on(WARS, read_replay(path)) == (None, json.loads(printed.out)["result"])

    def test_each_carved_game_is_the_one_that_its_seed_plays_alone(self, capsys):
        chosen = {"arena": "maze", "hall": 11, "to": 1}
        (totals,) = self.lines(
            capsys, *["--arena", "maze", "--hall", "11", "--to", "1", "--games", "3", "--json"]
        )
        assert totals["ticks"] == sum(recorded(WARS, seed, **chosen).ticks for seed in range(3))
