"""Makes a zip of the installed game that needs no Python, for the system that this runs on.

python release/build.py WORK_FOLDER OUTPUT_FOLDER
"""

import json
import platform
import re
import shutil
import stat
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
import trials
from icon import draw_icon
from jack import replace_jack
from licences import Part, UnlicensedError, write_licences
from packages import Installed

HERE = Path(__file__).parent
# The last holds only modules of Python's own.
OURS = re.compile(r"(engine|game|shaders|entry|mazewars)\b|base_library\.zip")


def freeze(work: Path, folder: Path) -> tuple[Path, Path]:
    """Fills the folder, and returns the program for a terminal and the folder of its libraries."""
    draw_icon().save(work / "icon.ico")
    places = ("--workpath", str(work / "parts"), "--distpath", str(work))
    PyInstaller.__main__.run(
        [str(HERE / "mazewars.spec"), "--noconfirm", "--log-level", "WARN", *places]
    )
    if sys.platform == "darwin":
        folder.mkdir()
        app = (work / "Maze Wars.app").rename(folder / "Maze Wars.app")
        return app / "Contents/MacOS/mazewars", app / "Contents/Frameworks"
    libraries = folder / "_internal"
    if sys.platform == "linux":  # not the libraries that wheels have patched, which it can break
        patterns = ("libpython*", "pyglm/*.so", "python3*/lib-dynload/*.so")
        subprocess.run(["strip", *(f for p in patterns for f in libraries.glob(p))], check=True)
        replace_jack(libraries)
    draw_icon().save(folder / "icon.png")
    return folder / "mazewars", libraries


def third_party_parts(work: Path) -> list[Part]:
    return [
        Part(name, Path(source), kind)
        for name, source, kind in json.loads((work / "parts.json").read_text())
        # A package with no __init__.py has no file.
        if kind != "SYMLINK" and source != "-" and not OURS.match(name)
    ]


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


def zip_name() -> str:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    processor = platform.machine().lower().replace("amd64", "x86_64")
    return f"mazewars-{metadata.version('mazewars')}-{system}-{processor}.zip"


def main(work: Path, output: Path) -> None:
    folder, scratch = work / "Maze Wars", work / "trials"
    for old in (folder, scratch, work / "parts"):
        shutil.rmtree(old, ignore_errors=True)
    scratch.mkdir(parents=True)
    program, libraries = freeze(work, folder)
    shutil.copy(HERE / "Read me.txt", folder)

    installed = Installed(metadata.distributions(), Path(sys.base_prefix))
    try:
        packages = write_licences(third_party_parts(work), installed.owner_of, folder / "licences")
    except UnlicensedError as error:
        sys.exit(f"No zip was made, for want of licences:\n{error}")
    lesser = [metadata.distribution(each.name) for each in packages if "LGPL" in each.licence]
    faults = [
        *trials.dangling_links(folder),
        *(fault for wheel in lesser for fault in trials.missing_source(libraries, wheel)),
        *trials.failure_to_start(program, scratch),
        *trials.failures_of_bots(program, scratch),
    ]
    if faults:
        sys.exit("\n".join(["No zip was made:", *faults]))

    output.mkdir(parents=True, exist_ok=True)
    zipped(folder, path := output / zip_name())
    print(f"{path.name}: {path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
