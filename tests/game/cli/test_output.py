"""Output goes where it can, says so where it cannot, and destroys nothing."""

import subprocess

import pytest

from game.cli import main

LEVEL = "Лабиринт\n#####\n#S E#\n#####\n"


def shell(command, folder):
    (folder / "a.txt").write_text(LEVEL)
    script = ["bash", "-o", "pipefail", "-c", command]
    return subprocess.run(script, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("PYTHONIOENCODING=cp1252 mazewars check a.txt", 0, "\\u041b"),
        ("mazewars check a.txt >&-", 1, "cannot write the output"),
        ("mazewars check a.txt >/dev/full", 1, "No space left"),
        ("mazewars --version >/dev/full", 1, "No space left"),
        ("mazewars check nope.txt a.txt 2>/dev/full", 1, "5 x 3"),
        ("mazewars check nope.txt a.txt 2>&-", 1, "5 x 3"),
        ("mazewars check nope.txt --json | true", 1, ""),
    ],
)
def test_a_stream_that_cannot_take_it(tmp_path, home, command, status, said):
    done = shell(command, tmp_path)
    assert (done.returncode, said in done.stdout + done.stderr) == (status, True)
    assert (done.stderr.count("\n") <= 1, list(home.iterdir())) == (True, [])


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_a_recording_never_replaces_its_level(tmp_path, command):
    (path := tmp_path / "a.txt").write_text(LEVEL)
    with pytest.raises(SystemExit):
        main([command, "labyrinth", "--level", str(path), "--record", str(path)])
    assert path.read_text() == LEVEL


def test_a_failed_shot_keeps_the_old_picture(tmp_path):
    done = shell(
        "echo old > a.png; ulimit -f 2; mazewars shot wars --size 320x240 -o a.png", tmp_path
    )
    assert (done.returncode, (tmp_path / "a.png").read_text()) == (1, "old\n")
