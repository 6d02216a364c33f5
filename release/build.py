"""Makes a zip of the installed game that needs no Python, for the system that this runs on.

python release/build.py WORK_FOLDER OUTPUT_FOLDER
"""

import os
import platform
import re
import shutil
import stat
import subprocess
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from icon import draw_icon
from packaging.requirements import Requirement

HERE = Path(__file__).parent
LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)


def dependencies(name: str, found: dict[str, metadata.Distribution]) -> None:
    distribution = metadata.distribution(name)
    if found.setdefault(distribution.name, distribution) is distribution:
        for needed in map(Requirement, distribution.requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": ""}):
                dependencies(needed.name, found)


def licences(libraries: list[Path]) -> Iterator[tuple[str, str]]:
    """Each one's file name and text."""
    found = {"pyinstaller": metadata.distribution("pyinstaller")}  # whose loader is in each program
    dependencies("mazewars", found)
    del found["mazewars"]
    for name, distribution in found.items():
        fields = ("License-Expression", "License", "Classifier", "Home-page", "Project-URL")
        told = (value for field in fields for value in distribution.metadata.get_all(field, []))
        summary = [value for value in told if "::" not in value or value.startswith("License")]
        files = (
            f
            for f in distribution.files or ()
            if LICENCE_NAME.search(f.name) and f.suffix not in (".py", ".pyc")
        )
        texts = [file.read_binary().decode(errors="replace") for file in files]
        yield f"{name}-{distribution.version}", "\n\n".join([*summary, *texts])
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(folder).glob("LICENSE*.txt"):
            yield f"Python-{platform.python_version()}", file.read_text("utf-8")
    for library in libraries:  # on Debian, those that were taken from the system
        for file in Path("/usr/share/doc").glob(f"{library.name.partition('.')[0]}*/copyright"):
            yield file.parent.name, file.read_text("utf-8", "replace")


def zipped(folder: Path, path: Path) -> None:
    """Links stay links, or each library would be there twice."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder.parent).as_posix()
            if file.is_symlink():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(entry, str(file.readlink()))
            elif file.is_file():
                archive.write(file, name)


def check_it_starts(folder: Path, home: Path) -> None:
    """`doctor` loads every library, whether or not this machine has a screen and speakers."""
    env = os.environ | {"MAZEWARS_HOME": str(home)}
    done = subprocess.run([folder / "mazewars", "doctor"], env=env, capture_output=True, text=True)
    if "settings folder" not in done.stdout:
        sys.exit(f"The program that was built does not start:\n{done.stdout}{done.stderr}")


def main(work: Path, output: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    draw_icon().save(icon := work / "icon.ico")
    os.environ["MAZEWARS_ICON"] = str(icon)
    places = ("--workpath", str(work / "parts"), "--distpath", str(work))
    PyInstaller.__main__.run(
        [str(HERE / "mazewars.spec"), "--noconfirm", "--log-level", "WARN", *places]
    )

    folder = work / "Maze Wars"
    if sys.platform == "linux":  # not the libraries that wheels have patched, which it can break
        patterns = ("libpython*", "pyglm/*.so", "python3*/lib-dynload/*.so")
        subprocess.run(
            ["strip", *(f for each in patterns for f in folder.glob(f"_internal/{each}"))],
            check=True,
        )
    check_it_starts(folder, work / "home")
    draw_icon().save(folder / "icon.png")
    shutil.copy(HERE / "Read me.txt", folder)
    (folder / "licences").mkdir()
    for name, text in licences(list(folder.glob("_internal/lib*.so*"))):
        (folder / "licences" / f"{name}.txt").write_text(text, "utf-8")
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    output.mkdir(parents=True, exist_ok=True)
    zipped(folder, path := output / f"mazewars-{metadata.version('mazewars')}-{system}.zip")
    print(f"{path.name}: {path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
