"""Who takes part, and names that tell them apart."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath
from string import ascii_letters, digits
from typing import NamedTuple

from game.common.bot_file import BotFile, Limits, is_helper, read_unchecked
from game.common.errors import RefusedError
from game.common.text import LONGEST_NAME, plain
from game.wars.match.bots import Forfeit
from game.wars.rules.options import PILOTS
from game.wars.rules.seats import SHIPS

MOST_ENTRANTS = 500
BUILT_IN = (*PILOTS, *SHIPS)


class Entrant(NamedTuple):
    name: str
    short_name: str  # in replays
    player: BotFile | str  # or a name among BUILT_IN, or "" for a file that could not be read
    failure: Forfeit | None = None  # to load, so that it forfeits every game


def find_entrants(given: Sequence[str], limits: Limits) -> tuple[list[Entrant], list[Path]]:
    """From files, folders and built-in names. It also returns the folders' helpers."""
    found: list[tuple[PurePath, BotFile | str, str]] = []
    helpers: list[Path] = []
    for word in given:
        if word in BUILT_IN:
            found.append((PurePath(word), word, ""))
            continue
        if not (path := Path(word)).exists():
            raise RefusedError(f"there is no file, folder, pilot or ship called {word}")
        count = len(found)
        for file in _files_in(path) if path.is_dir() else [path]:
            try:
                bot = read_unchecked(str(file), limits)
            except RefusedError as error:
                found.append((_whole(file), "", f"cannot be loaded: {error}"))
            else:
                if file != path and is_helper(bot):
                    helpers.append(file)
                else:
                    found.append((_whole(file), bot, ""))
            if len(found) > MOST_ENTRANTS:
                raise RefusedError(f"a league has at most {MOST_ENTRANTS} entrants")
        if len(found) == count:
            raise RefusedError(f"the folder {word} has no .py file with a Bot in it")
    names = told_apart([path for path, _, _ in found])
    entrants = [
        Entrant(
            name,
            short,
            player if isinstance(player, str) else player._replace(name=name),
            Forfeit(name, None, 0, plain(cause)) if cause else None,
        )
        for name, short, (_, player, cause) in zip(
            _numbered(names), shortened(names), found, strict=True
        )
    ]
    return entrants, helpers


def short_names(files: Sequence[str]) -> list[str]:
    """For a game's table of scores."""
    return shortened(told_apart([PurePath(f) if f in BUILT_IN else _whole(Path(f)) for f in files]))


def told_apart(paths: Sequence[PurePath]) -> list[str]:
    """Each one's name, with as many of its folders as it takes."""
    sharing = Counter(path.parts[-n:] for path in set(paths) for n in range(1, len(path.parts) + 1))

    def name(parts: tuple[str, ...]) -> str:
        depth = next((n for n in range(1, len(parts)) if sharing[parts[-n:]] == 1), len(parts))
        return PurePath(*parts[-depth:]).as_posix()

    # A byte that is no character could be written nowhere.
    return [name(path.parts).encode(errors="backslashreplace").decode() for path in paths]


def shortened(names: Sequence[str]) -> list[str]:
    """Those that would be cut to the same lose the start that they share."""
    stems = [plain(PurePath(name).with_suffix("").as_posix()) for name in names]

    def short(stem: str) -> str:
        alike = {other for other in stems if other[:LONGEST_NAME] == stem[:LONGEST_NAME]}
        differences = (n for n in range(len(stem)) if len({each[n : n + 1] for each in alike}) > 1)
        shared = stem[: next(differences, 0)]
        start = max(len(shared.rstrip(ascii_letters + digits)), len(shared) - LONGEST_NAME // 2)
        return stem[start : start + LONGEST_NAME]

    return _numbered(list(map(short, stems)), LONGEST_NAME)


def _numbered(names: Sequence[str], longest: int = 999) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        unique, number = name, 1
        while unique in taken:
            number += 1
            unique = f"{name[: longest - len(str(number)) - 1]} {number}"
        taken[unique] = None
    return list(taken)


def _files_in(folder: Path) -> list[Path]:
    """Hidden ones are left out, such as those that macOS adds to a zip."""
    try:
        files = [path for path in folder.iterdir() if path.suffix.lower() == ".py"]
    except OSError as error:
        raise RefusedError(f"cannot read {folder}: {error.strerror}") from error
    visible = (path for path in files if not (path.name.startswith(".") or path.is_dir()))
    return sorted(visible, key=lambda path: path.name)


def _whole(file: Path) -> Path:
    return file.absolute().parent.resolve() / file.name
