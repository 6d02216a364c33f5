"""Finds the package that installed a file: a wheel, conda's, Debian's, or Python itself."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

LICENCE_NAME = re.compile(r"(licen[cs]e|copying|notice|ofl)(?!.*\.(pyc?|rtf|docx)$)", re.IGNORECASE)


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str  # as it names it
    text: str  # of all its licence files
    source: str = ""  # where that is to be had


class Installed:
    def __init__(self, wheels: Iterable[metadata.Distribution], prefix: Path) -> None:
        self._prefix = prefix
        self._owners = {
            _key(file): package
            for package, files in (*_from_conda(prefix), *map(_from_wheel, wheels))
            for file in files
        }

    def owner_of(self, file: Path) -> Package | None:
        if package := self._owners.get(_key(file)):
            return package
        if "site-packages" in file.parts:
            return None
        if _is_in(file, Path(sysconfig.get_path("stdlib"))):
            return _python()
        # Debian goes first, since the prefix of its own Python is /usr.
        return _from_debian(file) or (_python() if _is_in(file, self._prefix) else None)


def _key(file: Path) -> str:
    return os.path.normcase(os.path.realpath(file))


def _is_in(file: Path, folder: Path) -> bool:
    return Path(_key(file)).is_relative_to(_key(folder))


def _text_of(files: Iterable[Path]) -> str:
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file())
    return "\n\n".join(dict.fromkeys(texts))


def _from_wheel(wheel: metadata.Distribution) -> tuple[Package, list[Path]]:
    def told(*fields: str) -> list[str]:
        return [value for field in fields for value in wheel.metadata.get_all(field, [])]

    files = [Path(str(file.locate())) for file in wheel.files or ()]
    names = [
        *told("License-Expression"),
        *(name for name in told("License") if "\n" not in name),  # some put the whole text there
        *(name.rpartition(":: ")[2] for name in told("Classifier") if name.startswith("License")),
        "see its text",
    ]
    links = told("Project-URL", "Home-page")
    links.sort(key=lambda link: not re.match("source|repo|github|home|http", link, re.IGNORECASE))
    source = links[0].rpartition(" ")[2] if links else ""
    text = _text_of(file for file in files if LICENCE_NAME.search(file.name))
    return Package(wheel.name, wheel.version, names[0], text, source), files


def _from_conda(prefix: Path) -> Iterator[tuple[Package, list[Path]]]:
    """conda leaves a package's licences where it unpacked it, outside the environment."""
    for path in prefix.glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        licences = sorted(Path(record["extracted_package_dir"]).glob("info/licenses/**/*"))
        text = _text_of(file for file in licences if LICENCE_NAME.search(file.name))
        package = Package(record["name"], record["version"], record["license"], text)
        yield package, [prefix / file for file in record["files"]]


def _from_debian(file: Path) -> Package | None:
    def ask(*arguments: str) -> str:
        return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout

    # dpkg knows a library under /lib or under /usr/lib, though they are now one folder.
    spellings = (str(file.resolve()), str(file.resolve()).removeprefix("/usr"))
    if not shutil.which("dpkg-query") or not (found := ask("--search", *spellings)):
        return None
    owner = found.partition(": ")[0]
    name, version = ask("--show", "--showformat", "${Package} ${Version}", owner).split()
    text = _text_of([Path("/usr/share/doc", name, "copyright")])
    cited = re.findall(r"/usr/share/common-licenses/[-.\w]*\w", text)
    return Package(name, version, "see its text", text + "\n\n" + _text_of(map(Path, cited)))


def _python() -> Package:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    text = _text_of(file for folder in folders for file in Path(folder).glob("LICENSE*.txt"))
    return Package("Python", platform.python_version(), "PSF-2.0", text)
