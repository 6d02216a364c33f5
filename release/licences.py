"""Lists each library in a build with its licence, and refuses a build with one that has none."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from packages import Package

HERE = Path(__file__).parent
KNOWN: dict[str, dict[str, str]] = tomllib.loads((HERE / "libraries.toml").read_text("utf-8"))
SHORTEST_LICENCE = 200  # characters: a file with fewer only points to one
CREDITS = (  # which their licences ask for
    "This software is based in part on the work of the FreeType Team, "
    "and on the work of the Independent JPEG Group."
)


class UnlicensedError(Exception):
    pass


@dataclass(frozen=True)
class Part:
    """A file or a module in the build."""

    name: str
    source: Path
    kind: str  # PyInstaller's: BINARY for a shared library, EXTENSION for a compiled module


def write_licences(
    parts: Iterable[Part], owner_of: Callable[[Path], Package | None], folder: Path
) -> list[Package]:
    """Returns the packages that the parts come from."""
    owners = {part: owner_of(part.source) for part in parts}
    packages = sorted({owner for owner in owners.values() if owner}, key=_file_name)
    notices = _notices()
    rows: dict[str, tuple[str, Package]] = {}
    faults = []
    for part, owner in owners.items():
        if not owner:
            faults.append(f"{part.name} comes from {part.source}, which no package installed")
            continue
        libraries = _libraries_in(part)
        if not libraries and _is_foreign(part):
            faults.append(f"{part.name} holds a library that release/libraries.toml does not name")
        for name, library in libraries.items():
            words = re.compile(library["words"], re.IGNORECASE)
            holders = (owner, *notices.values(), *packages)
            if holder := next((each for each in holders if words.search(each.text)), None):
                rows[f"{name}, with {owner.name} {owner.version}"] = library["licence"], holder
            else:
                faults.append(f"{part.name} holds {name}, whose licence's text is nowhere")
        if part.kind == "BINARY":  # it may be all that is taken from its package
            continue
        holder = notices.get(owner.name, owner)
        if len(holder.text) < SHORTEST_LICENCE:
            faults.append(f"{owner.name} has no licence file, and none in release/notices")
        rows[f"{owner.name} {owner.version}"] = owner.licence, replace(owner, text=holder.text)
    if faults:
        raise UnlicensedError("\n".join(sorted(set(faults))))

    folder.mkdir()
    entries = []
    for title in sorted(rows, key=str.lower):
        licence, holder = rows[title]
        (folder / _file_name(holder)).write_text(holder.text, "utf-8")
        entries.append(f"{title}\n    Licence: {licence}\n    Text: {_file_name(holder)}")
        if holder.source and title == f"{holder.name} {holder.version}":
            entries[-1] += f"\n    Home: {holder.source}"
    (folder / "All libraries.txt").write_text("\n\n".join([*entries, CREDITS]) + "\n", "utf-8")
    return packages


def _libraries_in(part: Part) -> dict[str, dict[str, str]]:
    if part.kind not in ("BINARY", "EXTENSION"):
        return {}
    file = Path(part.name).name
    return {name: it for name, it in KNOWN.items() if re.match(it["files"], file, re.IGNORECASE)}


def _is_foreign(part: Part) -> bool:
    """A module in Rust has crates linked into it, and the compiler leaves its own name there."""
    is_rust = part.kind == "EXTENSION" and b"/rustc/" in part.source.read_bytes()
    return is_rust or part.kind == "BINARY"


def _notices() -> dict[str, Package]:
    """For libraries that come without their own. The Apache licence names no owner."""
    files = {path.stem: path for path in sorted(HERE.glob("notices/*.txt"))}
    for file in metadata.files("packaging") or ():
        if file.name == "LICENSE.APACHE":
            files["Apache-2.0"] = Path(str(file.locate()))
    return {name: Package(name, "", "", path.read_text("utf-8")) for name, path in files.items()}


def _file_name(package: Package) -> str:
    return f"{package.name}.txt"
