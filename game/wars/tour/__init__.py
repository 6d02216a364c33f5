"""The tour's challenges, each a TOML file here, and the stars that a game earns in one."""

import tomllib
from dataclasses import dataclass
from importlib import resources
from typing import Literal

import numpy as np

from game.common.batch import Array
from game.common.text import plural
from game.wars.rules.options import EXPERT, Options, options_from
from game.wars.rules.state import Board
from game.wars.rules.terms import YOU


@dataclass(frozen=True)
class Stage:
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
        count = self.count
        prize = self.options.rule_set.prize
        times = {1: "once", 2: "twice"}.get(count, f"{count} times")
        feats = {
            "deaths": f"Win, destroyed {times} at most" if count else "Win, never destroyed",
            "kills": f"Win with {count} {plural('kill', count)} or more",
            "conceded": f"Win with no rival past {count} {plural(prize, count)}"
            if count
            else "Win before a rival scores",
        }
        return "Win", f"Win within {self.par} turns", feats[self.feat]

    def stars(self, ended: Board) -> Array:
        """(games, 3) bool."""
        options = ended.options
        rivals = options.scores(ended.gems, ended.kills)[:, options.is_rival[YOU, :-1]]
        feats = {
            "deaths": ended.deaths[:, YOU] <= self.count,
            "kills": ended.kills[:, YOU] >= self.count,
            "conceded": rivals.max(axis=1) <= self.count,
        }
        won = np.isin(ended.winner, options.sides[YOU])
        return np.stack([won, won & (ended.turn <= self.par), won & feats[self.feat]], axis=1)


def _stage(number: int, text: str) -> Stage:
    table = tomllib.loads(text)
    options = options_from(**table.pop("options"), challenge=number, pilot=EXPERT)
    return Stage(**table, options=options)


_FILES = sorted((f for f in resources.files(__name__).iterdir() if ".toml" in f.name), key=str)
STAGES = [_stage(number, file.read_text("utf-8")) for number, file in enumerate(_FILES, 1)]


def stage_of(options: Options) -> Stage | None:
    return STAGES[options.challenge - 1] if options.challenge else None
