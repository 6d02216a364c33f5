"""What a build holds beyond what the game imports, and what it leaves out."""

import posixpath
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

Entry = tuple[str, str, str]  # PyInstaller's: a name in the build, its source, and its kind

# Under the LGPL, so their Python files go in whole, where they can be replaced.
REPLACEABLE = ("bidi", "zeroconf")
UNUSED_MODULES = [
    *("distributed", "gymnasium", "pettingzoo", "pip", "pygments", "setuptools"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingtk"),
    *("numpy._pyinstaller", "numpy.conftest", "numpy.distutils", "numpy.f2py", "numpy.testing"),
    # Python's tools and toys, and its modules that would bring a library which no bot needs.
    *("antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "this", "venv"),
    *("tkinter", "_tkinter", "turtle", "turtledemo", "curses", "_curses", "_curses_panel"),
    *("readline", "_dbm", "_gdbm", "crypt", "_crypt", "nis", "msilib", "_msi"),
]
_OTHER_PROCESSOR = "64bit" if sysconfig.get_platform() == "win-arm64" else "arm64"
UNUSED_FILES = re.compile(
    r"sdl2dll/dll/(?!(lib)?SDL2[-.])"  # its image, sound and font libraries
    r"|font_source_sans_pro/files/(?!SourceSansPro-(Regular|Semibold|Bold)\.ttf$)"
    rf"|libportaudio(32bit|{_OTHER_PROCESSOR}|.*-asio)\.dll"
    r"|^zeroconf/.*\.(so|pyd)$"  # compiled copies, which would be run in place of its source
    # The graphics driver and the sound server need the system's own of these.
    r"|^lib(stdc\+\+|gcc_s\.so|asound|X|xcb|GL|EGL|drm|bsd|md\.|z\.so)"
    r"|^lib(jack|db-)"  # see jack.py
    r"|^(ucrtbase|api-ms-win-.*)\.dll$"  # part of Windows 10
    r"|\.(c|pxd|pyi)$" + ("" if sys.platform == "darwin" else r"|\.dylib$")
)


def whole_packages() -> list[str]:
    """Every module that a bot may import, and those of the libraries that can be replaced."""
    tops = (*sorted(sys.stdlib_module_names), "numpy", "engine", "game", *REPLACEABLE)
    return [
        name
        for top in tops
        for name in _modules_of(top)
        if not {"test", "tests", "_examples", "__main__"} & set(name.split("."))
        and not any(f"{name}.".startswith(f"{unused}.") for unused in UNUSED_MODULES)
    ]


def _modules_of(top: str) -> Iterator[str]:
    if not (spec := find_spec(top)):  # it is another system's
        return
    yield top
    for folder in map(Path, spec.submodule_search_locations or ()):
        for file in sorted(folder.rglob("*.py")):
            parts = file.relative_to(folder).with_suffix("").parts
            yield ".".join((top, *parts)).removesuffix(".__init__")


def used(entries: Iterable[Entry]) -> list[Entry]:
    """A link goes when what it leads to does."""

    def is_used(name: str, source: str, kind: str) -> bool:
        names = [name := name.replace("\\", "/")]
        if kind == "SYMLINK":
            names.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), source)))
        return not any(map(UNUSED_FILES.search, names))

    return [entry for entry in entries if is_used(*entry)]
