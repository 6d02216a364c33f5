"""What a build refuses, and what the dependencies' lower bounds rest on. No zip is made here."""

import io
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
import trials
from contents import REPLACEABLE, used, whole_packages
from licences import Part, UnlicensedError, write_licences
from packages import Installed, Package
from PIL import Image

from game.maze.reading import parse_level

TERMS = "Do as you like with it. " * 20
WHEEL = Package("wheel", "1.0", "MIT", TERMS)


def licensed(folder, name, kind="BINARY", owner=WHEEL, holds=b""):
    """The list of libraries for a build of one file."""
    (source := folder / name).write_bytes(holds)
    write_licences([Part(name, source, kind)], lambda _: owner, folder / "licences")
    return (folder / "licences/All libraries.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "library", "author"),
    [("libSDL2-2.0.so", "SDL", "Lantinga"), ("libportaudio64bit.dll", "PortAudio", "Bencina")],
)
def test_a_library_whose_wheel_lacks_its_notice_is_given_it(name, library, author, tmp_path):
    assert f"{library}, with wheel 1.0" in licensed(tmp_path, name)
    assert author in (tmp_path / f"licences/{library}.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ({"name": "libreadline.so.8"}, "does not name"),
        ({"name": "fast.so", "kind": "EXTENSION", "holds": b"/rustc/1/library"}, "does not name"),
        ({"name": "libtiff.so.6"}, "libtiff, whose licence's text is nowhere"),
        ({"name": "stray.py", "kind": "PYMODULE", "owner": None}, "no package installed"),
        (
            {"name": "a.py", "kind": "PYMODULE", "owner": Package("a", "1", "MIT", "See COPYING")},
            "a has no licence file",
        ),
    ],
)
def test_a_part_with_no_licence_stops_the_build(part, fault, tmp_path):
    with pytest.raises(UnlicensedError, match=fault):
        licensed(tmp_path, **part)


def test_a_file_is_traced_to_its_wheel_or_to_python(tmp_path):
    wheel = metadata.distribution("zeroconf")
    owner_of = Installed([wheel], tmp_path).owner_of
    zeroconf = owner_of(Path(wheel.locate_file("zeroconf/__init__.py")))
    assert "LGPL" in zeroconf.licence and "LESSER GENERAL PUBLIC" in zeroconf.text
    assert owner_of(Path(io.__file__)).name == "Python"
    assert owner_of(Path(np.__file__)) is None


def test_a_link_is_left_out_with_its_library():
    kept = [("sdl2dll/dll/libSDL2-2.0.so", "", "BINARY")]
    image = "sdl2dll/dll/libwebp.so.7"
    assert used([*kept, (image, "", "BINARY"), ("libwebp.so.7", image, "SYMLINK")]) == kept


def test_a_dangling_link_and_missing_source_are_faults(tmp_path):
    (tmp_path / "bidi").mkdir()
    (tmp_path / "bidi/__init__.py").touch()
    (tmp_path / "sound").symlink_to("bidi")
    (tmp_path / "dangling").symlink_to("nothing")
    assert [fault.split()[0] for fault in trials.dangling_links(tmp_path)] == ["dangling"]
    missing = str(list(trials.missing_source(tmp_path, metadata.distribution("python-bidi"))))
    assert "algorithm.py" in missing and "__init__.py" not in missing


def test_a_build_holds_what_a_bot_may_import_and_no_gpl_module():
    modules = set(whole_packages())
    assert modules >= {*trials.IN_PACKAGES, *REPLACEABLE, "sqlite3", "statistics"}
    assert not modules & {"readline", "_gdbm", "_dbm"}


@pytest.mark.parametrize(("mode", "floor"), [("RGB", (9, 9, 9)), ("L", 9)])
def test_pillow_is_new_enough_to_see_through_a_transparent_colour(mode, floor):
    rows = (b"xoxxx", b"xooox", b"xxxox", b"xooox", b"xoxxx")
    shades = np.where(np.array([list(row) for row in rows]) == ord("x"), 90, 9).astype(np.uint8)
    picture = Image.fromarray(shades.repeat(8, 0).repeat(8, 1)).convert(mode)
    picture.save(file := io.BytesIO(), "PNG", transparency=floor)
    assert parse_level(file.getvalue()).level.rows == rows
