"""Which level a game's options mean: one from a file, a bundled one, or a generated one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, convert

from game.common.dice import next_seed
from game.maze.grid import LONGEST_TITLE, Level
from game.maze.reading import parse_level, read_level

GENERATED = 0


class Options(Struct, frozen=True):
    bundled: Annotated[int, Meta(ge=0, le=999)] = GENERATED  # counted from 1
    from_file: bool = False


class Chosen(NamedTuple):
    level: Level
    options: Options
    note: str = ""

    @property
    def name(self) -> str:
        number = f"{self.options.bundled}. " if self.options.bundled else ""
        return f"{number}{self.level.title or 'Untitled'}"

    @property
    def is_generated(self) -> bool:
        return not (self.options.bundled or self.options.from_file)

    @property
    def board(self) -> str:
        """A level that has been edited competes on a board of its own."""
        if self.options.from_file:
            return f"{self.name[:60]} ({self.level.fingerprint[:6]})"
        return self.name


def chosen_from(level: Level, stored_options: dict[str, Any]) -> Chosen:
    return Chosen(level, convert(stored_options, Options))


def from_file(path: Path) -> Chosen:
    level, _, note = read_level(path)
    title = level.title or path.stem.encode(errors="replace").decode()[:LONGEST_TITLE]
    return Chosen(replace(level, title=title), Options(from_file=True), note)


@dataclass(frozen=True)
class LevelSet:
    """A game's levels. The bundled ones are its package's text files, in order of name."""

    package: str
    generate: Callable[[int], Level]

    @cached_property
    def files(self) -> list[bytes]:
        entries = sorted(resources.files(self.package).iterdir(), key=lambda entry: entry.name)
        return [entry.read_bytes() for entry in entries if entry.name.endswith(".txt")]

    @property
    def names(self) -> dict[int, str]:
        titles = (data.decode().splitlines()[0] for data in self.files)
        numbered = {number: f"{number}. {title}" for number, title in enumerate(titles, 1)}
        return numbered | {GENERATED: "Generated"}

    def after(self, chosen: Chosen, seed: int) -> tuple[Chosen, int]:
        """The next bundled level, or after those a generated one, with its seed."""
        number = chosen.options.bundled
        if 0 < number < len(self.files):
            return self.chooser(number + 1)(seed), seed
        seed = next_seed(seed)
        return self.chooser(GENERATED)(seed), seed

    def chooser(self, number: int, path: Path | None = None) -> Callable[[int], Chosen]:
        """Returns a function that gives a seed's level. It reads a level file only once."""
        if path:
            chosen = from_file(path)
        elif number:
            chosen = Chosen(parse_level(self.files[number - 1]).level, Options(number))
        else:
            return lambda seed: Chosen(self.generate(seed), Options())
        return lambda _: chosen
