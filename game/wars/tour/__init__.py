"""The tour's challenges, each a TOML file here, and the stars that a game earns in one."""

from importlib import resources
from typing import Literal

import msgspec
import numpy as np

from game.common.batch import Array
from game.wars.options import EXPERT, Options
from game.wars.rules.state import Board

YOU = 0  # your seat


class Stage(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    idea: str
    par: int  # turns
    feat: Literal["deaths", "kills", "conceded"]
    count: int  # the least kills, or the most deaths or that any rival side may score
    options: Options

    @property
    def board(self) -> str:
        return f"Tour {self.options.challenge}: {self.title}"

    @property
    def conditions(self) -> tuple[str, str, str]:
        count, prize = self.count, "gem" if self.options.match.has_gem else "kill"
        times = {1: "once", 2: "twice"}.get(count, f"{count} times")
        feats = {
            "deaths": f"Win, destroyed {times} at most" if count else "Win, never destroyed",
            "kills": f"Win with {count} kill{'s' * (count > 1)} or more",
            "conceded": f"Win with no rival past {count} {prize}{'s' * (count > 1)}"
            if count
            else "Win before a rival scores",
        }
        return "Win", f"Win within {self.par} turns", feats[self.feat]

    def stars(self, ended: Board) -> Array:
        """(games, 3) bool."""
        match = ended.match
        rivals = match.scores(ended.gems, ended.kills)[:, match.is_rival[YOU, :-1]]
        feats = {
            "deaths": ended.deaths[:, YOU] <= self.count,
            "kills": ended.kills[:, YOU] >= self.count,
            "conceded": rivals.max(axis=1) <= self.count,
        }
        won = np.isin(ended.winner, match.sides[YOU])
        return np.stack([won, won & (ended.turn <= self.par), won & feats[self.feat]], axis=1)


def _stages() -> list[Stage]:
    files = sorted(resources.files(__name__).iterdir(), key=lambda entry: entry.name)
    read = (
        msgspec.toml.decode(f.read_bytes(), type=Stage) for f in files if f.name.endswith(".toml")
    )
    replace = msgspec.structs.replace
    return [
        replace(stage, options=replace(stage.options, challenge=number, pilot=EXPERT))
        for number, stage in enumerate(read, 1)
    ]


STAGES = _stages()


def stage_of(options: Options) -> Stage | None:
    return STAGES[options.challenge - 1] if options.challenge else None
