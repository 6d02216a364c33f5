import argparse
import json
import subprocess
import sys
import wave

import pytest
from PIL import Image

from game.cli import main
from game.cli.options import flag_for
from game.store.replays import write_replay
from game.wars.game import WARS
from game.wars.rules.options import Option
from tests.support.games import recorded


def one_line(done, status):
    assert (done.returncode, done.stdout) == (status, "")
    (line,) = done.stderr.splitlines()
    return line


def output_of(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("play wars --hall 20", "odd number from 11 to 41"),
        ("simulate wars --hall 43", "odd number from 11 to 41"),
        ("simulate wars --seed -1", "from 0 to 9223372036854775807"),
        ("simulate wars --seed 9223372036854775808", "from 0 to 9223372036854775807"),
        ("simulate wars --games 0", "from 1 to"),
        ("simulate wars --attention 0", "from 1 to 1000"),
        ("simulate wars --difficulty brutal", "normal"),
        ("simulate chess", "wars"),
        ("play wars --level a.txt --arena ring", "--arena or --level, not both"),
        ("play wars --arena ring --hall 11", "has its own size"),
        ("play wars --seats player", "2 to 8, not 1"),
        ("play wars --seats player,player,player,player,player", "2 to 4 people"),
        ("play wars --teams 1,2", "each of 4 seats"),
        ("play hover --rules hunt", "--rules is not an option of hover"),
        ("play labyrinth --hall 11", "--hall is not an option of labyrinth"),
        ("play labyrinth --bundled 9", "from 1 to 8"),
        ("play labyrinth --bundled 1 --level a.txt", "not both"),
        ("simulate labyrinth --trace", "only for wars"),
        ("check", "FILE"),
        ("play wars --size big", "such as 1280x720"),
        ("--fast", "--help"),
        ("dance", "simulate"),
        ("shot wars", "-o"),
        ("shot wars -o a.gif", "--seconds"),
        ("shot wars -o a.gif --seconds nan", "up to 60"),
        ("shot wars -o a.gif --seconds 60 --size 3840x2160", "at most 4.8 seconds"),
        ("play wars \x1b[2J", r"\x1b[2J"),
    ],
)
def test_wrong_usage_gets_one_line_with_the_remedy(arguments, remedy, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    (line,) = capsys.readouterr().err.splitlines()
    assert remedy in line


def test_a_folder_to_record_to_is_refused_before_play(mazewars, tmp_path):
    assert "Is a directory" in one_line(mazewars("play", "wars", "--record", tmp_path), 1)


def test_no_display(mazewars):
    assert "set DISPLAY" in one_line(mazewars(), 1)


def test_no_opengl_3_3(mazewars, desktop, tmp_path):
    old = desktop.env | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    for command in (("play", "wars"), ("shot", "wars", "-o", tmp_path / "a.png")):
        assert "Update the graphics driver" in one_line(mazewars(*command, env=old), 1)


def test_an_unwritable_output(mazewars, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write" in one_line(mazewars("sounds", tmp_path / "file" / "sounds"), 1)
    assert "cannot write" in one_line(mazewars("shot", "wars", "-o", tmp_path / "no" / "a.png"), 1)


@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "--version",
        "simulate wars",
        "simulate labyrinth",
        "simulate chase",
        "simulate hover",
        "check b",
        "sounds .",
        "replay a --verify",
    ],
)
def test_some_commands_load_no_device_library(arguments, tmp_path):
    write_replay(tmp_path / "a", recorded(WARS, 0, hall=11))
    (tmp_path / "b").write_text("sof\nxxx\nxxx")
    command = [sys.executable, "-X", "importtime", "-m", "game", *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=True)
    assert "numpy" in done.stderr
    assert not [name for name in ("moderngl", "sdl2", "sounddevice") if name in done.stderr]


def test_game_k_has_the_seed_plus_k(capsys):
    simulate = ("simulate", "wars", "--hall", 11, "--json", "--seed")
    (together,) = output_of(capsys, *simulate, 5, "--games", 3)
    alone = [output_of(capsys, *simulate, seed)[0] for seed in (5, 6, 7)]
    assert (
        " ".join(together)
        == "game games ticks wins unfinished ship_hits ship_hits_on_player forfeits"
    )
    for key in ("games", "ticks", "ship_hits", "ship_hits_on_player"):
        assert together[key] == sum(game[key] for game in alone)
    assert together["wins"] == [sum(game["wins"][seat] for game in alone) for seat in range(4)]


def test_jobs_and_a_small_pool_give_the_same_totals(capsys, monkeypatch):
    simulate = ("simulate", "wars", "--hall", 11, "--to", 1, "--games", 41, "--json")
    whole = output_of(capsys, *simulate)
    assert output_of(capsys, *simulate, "--jobs", 3) == whole
    monkeypatch.setattr("game.wars.learning.simulation.GAMES_AT_ONCE", 16)
    assert output_of(capsys, *simulate) == whole


def test_a_game_that_reaches_the_limit_is_unfinished(capsys, monkeypatch):
    monkeypatch.setattr("game.wars.learning.simulation.TURN_LIMIT", 20)
    (totals,) = output_of(capsys, "simulate", "wars", "--json")
    assert (totals["unfinished"], totals["result"]) == (1, {"winner": None, "turns": 20})


def test_simulate_for_people(capsys):
    assert main(["simulate", "wars", "--games", "20", "--hall", "11", "--ships-ignore-gem"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "0 script 20 100.0% 83.9% to 100.0% 1 ship 0 0.0% 0.0% to 16.1%" in text
    assert "turns on average" in text
    assert "per 1,000 turns" in text


def test_a_trace_has_the_opening_then_every_move_up_to_the_winning_one(capsys):
    opening, *moves = output_of(capsys, "simulate", "wars", "--seed", 3, "--trace")
    (totals,) = output_of(capsys, "simulate", "wars", "--seed", 3, "--json")
    assert (opening["turn"], opening["seat"], opening["action"]) == (0, None, None)
    assert " ".join(opening["racers"][0]) == "x y facing shield rounds gems kills deaths aimed"
    assert [(move["turn"], move["seat"]) for move in moves] == [
        (index // 4 + 1, index % 4) for index in range(len(moves))
    ]
    assert all(move["gem"]["in_reach"] == (move["turn"] % 6 >= 4) for move in moves)
    *playing, last = moves
    assert {move["winner"] for move in playing} == {None}
    assert totals["result"] == {"winner": last["seat"], "turns": last["turn"]}
    hits = [e for move in moves for e in move["events"] if e["seat"] and "victim" in e]
    assert len(hits) == totals["ship_hits"]


def test_a_reader_that_stops_early_gets_no_traceback():
    done = subprocess.run(
        "mazewars simulate wars --trace | head -1", shell=True, capture_output=True
    )
    assert (json.loads(done.stdout)["turn"], done.stderr) == (0, b"")


@pytest.mark.parametrize("game", ["labyrinth", "chase", "hover"])
def test_a_real_time_game_is_simulated_recorded_verified_and_drawn(
    game, capsys, mazewars, tmp_path
):
    (tmp_path / "a.txt").write_text("#######\n#S    #\n##### #\n#E    #\n#######")
    flags, replay = ("--level", tmp_path / "a.txt"), tmp_path / "a.replay"
    (totals,) = output_of(capsys, "simulate", game, *flags, "--record", replay, "--json")
    (verdict,) = output_of(capsys, "replay", replay, "--verify", "--json")
    assert (sum(totals["wins"]), verdict["verified"]) == (1, True)
    assert (verdict["ticks"], verdict["result"]) == (totals["ticks"], totals["result"])
    for source in ((game, *flags), (replay,)):
        assert (
            mazewars(
                "shot", *source, "--at", 50, "--size", "320x240", "-o", tmp_path / "a.png"
            ).returncode
            == 0
        )
        with Image.open(tmp_path / "a.png") as still:
            assert len(still.getcolors(10**6)) > 300


def test_sounds(tmp_path):
    assert main(["sounds", str(tmp_path / "new")]) == 0
    assert len(list((tmp_path / "new").glob("wars-*.wav"))) == 53
    with wave.open(str(tmp_path / "new" / "wars-ship-gem.wav")) as sound:
        assert sound.getparams()[:3] == (1, 2, 48000)
        assert any(sound.readframes(1000))


def test_shot_draws_a_png_and_a_gif_with_no_display(mazewars, tmp_path):
    shot = ("shot", "wars", "--size", "320x240", "--at", 30, "-o")
    assert mazewars(*shot, tmp_path / "a.png").returncode == 0
    assert mazewars(*shot, tmp_path / "a.gif", "--seconds", 1).returncode == 0
    with Image.open(tmp_path / "a.png") as still, Image.open(tmp_path / "a.gif") as film:
        assert (still.size, film.size, film.n_frames) == ((320, 240), (320, 240), 25)
        assert len(still.getcolors(10**6)) > 1000


@pytest.mark.parametrize("flags", [["--headless"], []])
def test_bench(mazewars, desktop, flags):
    bench = ("bench", "wars", "--size", "320x240", "--frames", 30, "--json", *flags)
    result = json.loads(mazewars(*bench, env={} if flags else desktop.env).stdout)
    assert (
        " ".join(result)
        == "renderer size frames p50_ms p99_ms max_ms max_cpu_ms start_ms draw_calls parts_ms"
    )
    assert " ".join(result["parts_ms"]) == "rules scene hud drawing swap gpu"
    assert all(result["parts_ms"][part] > 0 for part in ("rules", "scene", "hud", "drawing"))
    assert (result["size"], result["frames"]) == ([320, 240], 30)


@pytest.mark.parametrize("allowed", [(1, 2, 4), range(1, 10, 2), ("near", "far")])
def test_an_options_flag_follows_from_the_values_that_it_allows(allowed):
    parser = argparse.ArgumentParser()
    parser.add_argument("--new", **flag_for(Option(allowed), allowed[0]))
    assert [parser.parse_args(["--new", str(value)]).new for value in allowed] == list(allowed)
