"""Whole leagues, with bots in real processes."""

import json
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from html.parser import HTMLParser
from pathlib import Path

import pytest

from game.cli import main
from game.store.replays import read_replay
from tests.support.classroom import BROKEN, write_class
from tests.support.desktop import eventually, running

QUICK = ("--hall", "11", "--to", "1")
FIXTURE = Path(__file__).parents[2] / "fixtures" / "league"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, text):
        self.text += text


@contextmanager
def cluster(place):
    """Gives its address and its two workers."""
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    local += ("--scheduler-file", "at")
    with ExitStack() as stack:
        stack.enter_context(running("dask", "scheduler", "--port", "0", *local, cwd=place))
        at = eventually(lambda: (place / "at").exists() and (place / "at").read_text())
        worker = ("dask", "worker", "--nthreads", "1", "--no-nanny", *local)
        yield (
            json.loads(at)["address"],
            [stack.enter_context(running(*worker, cwd=place)) for _ in "12"],
        )


def has_kept_a_game(out):
    journal = Path(out, "league.jsonl")
    return journal.exists() and journal.read_bytes().count(b"\n") > 1


def test_broken_bots_stop_nobody_and_the_page_says_why_in_plain_text(mazewars):
    write_class(Path("class"), {"sound.py": 0})
    Path("class/._sound.py").write_bytes(b"\0\5\26\7")
    league = ("league", "class", "expert", "ship:master", *QUICK, "--games", 2, "--out", "out")
    finished = mazewars(*league, "--json")
    bots = json.loads(finished.stdout)["bots"]
    assert {bot["name"]: bot["forfeits"] for bot in bots} == dict.fromkeys(
        BROKEN, 1
    ) | dict.fromkeys(("sound.py", "expert", "ship:master"), 0)
    ratings = [bot["rating"] for bot in bots]
    assert (bots[-1]["name"], ratings) == ("syntax.py", sorted(ratings, reverse=True))
    assert len(finished.stderr) < 4000 and "racing.py" in finished.stderr
    page = Page("out/league.html")
    assert "script" not in page.tags and "<script>.py" in page.text
    assert [name for name, (_, cause) in BROKEN.items() if cause not in page.text] == []
    assert max(log.stat().st_size for log in Path("out").glob("*.log")) < 11_000
    for replay in Path("out").glob("*.replay"):
        assert main(["replay", str(replay), "--verify"]) == 0


def test_it_ranks_by_strength_however_it_is_shared_or_stopped(mazewars, tmp_path_factory):
    write_class(Path("class"), {"a.py": 0.6, "b.py": 1, "c.py": 0}, broken={})
    league = ("league", "class", "--table", "2", "--games", "12", *QUICK, "--json")
    alone = mazewars(*league).stdout
    assert [bot["name"] for bot in json.loads(alone)["bots"]] == ["c.py", "a.py", "b.py"]

    with running("mazewars", *league, "--jobs", "2", "--out", "killed") as killed:
        eventually(lambda: has_kept_a_game("killed"))
        killed.kill()
    with Path("killed/league.jsonl").open("ab") as journal:
        journal.write(b'[{"number": ')
    again = mazewars(*league, "--jobs", 2, "--out", "killed")
    assert (again.stdout, "going on after" in again.stderr) == (alone, True)

    with cluster(tmp_path_factory.mktemp("cluster")) as (address, workers):
        command = ("mazewars", *league, "--scheduler", address, "--out", "spread")
        with running(*command, stdout=subprocess.PIPE, text=True) as client:
            eventually(Path("spread/league.jsonl").exists)
            Path("class").rename("gone")  # so the workers have only what they are sent
            eventually(lambda: has_kept_a_game("spread"))
            workers[0].kill()
            assert client.stdout.read() == alone
    assert Page("spread/league.html").text == Page("killed/league.html").text


def test_two_files_of_one_name_are_told_apart_in_the_table_and_in_replays(mazewars):
    for name in ("ada", "bo"):
        write_class(Path(name), {"bot.py": 0}, broken={})
    league = ("league", "ada", "bo/bot.py", "masher", "--style", "tactics", "--rules", "last")
    finished = mazewars(*league, "--arena", "room", "--games", 1, "--out", "out")
    assert "ada/bot.py" in finished.stdout and "bo/bot.py" in finished.stdout
    replay = read_replay(Path("out/game-0000-seed-0.replay"))
    assert replay.options["names"] == ["ada/bot", "bo/bot", "masher"]


def test_a_journal_of_format_1_goes_on_and_another_league_leaves_it_alone(capsys):
    shutil.copytree(FIXTURE, ".", dirs_exist_ok=True)
    league = ["league", "quits.py", "script", "ship:easy", *QUICK, "--games", "3", "--out", "."]
    before = Path("league.jsonl").read_bytes()
    for other, words in (
        ([*league, "--seed", "1"], "its --seed was different"),
        ([*league, "--debug"], "its --debug was different"),
        (["league", "expert", *league[1:]], "expert is not in it"),
    ):
        assert main(other) == 1 and words in capsys.readouterr().err
    assert main(league) == 0 and "after 2 of 3 games" in capsys.readouterr().err
    assert Path("league.jsonl").read_bytes().startswith(before)
    assert [path.name for path in Path().glob("*.replay")] == ["game-0002-seed-0.replay"]
    Path("quits.py").write_text("class Bot: ...")
    assert main(league) == 1 and "quits.py has changed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("expert", 2, "2 to 500 entrants, not 1"),
        ("expert " * 501, 2, "2 to 500 entrants, not 501"),
        ("expert expret", 1, "no file, folder, pilot or ship called expret"),
        ("expert ship:mister", 1, "called ship:mister"),
        ("expert script .", 1, "has no .py file with a Bot"),
        ("expert script --table 3", 2, "a table of 3"),
        ("expert masher", 2, "masher plays the other style"),
        ("expert script --debug --jobs 2", 2, "--debug needs"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_wrong_input_is_refused_before_any_game(words, status, message, capsys):
    try:
        assert main(["league", *words.split()]) == status
    except SystemExit as leaving:
        assert leaving.code == status
    assert message in capsys.readouterr().err


def test_a_file_that_loaded_for_some_of_the_games_must_load_for_the_rest(capsys):
    Path("a.py").write_text("print('it needs weights')\nopen('weights')\nclass Bot: act = id")
    league = ["league", "a.py", "script", *QUICK, "--games", "1", "--out", "out"]
    assert main(league) == 0 and "it needs weights" in capsys.readouterr().err
    Path("weights").touch()
    assert main(league) == 1 and "could not be loaded then" in capsys.readouterr().err
