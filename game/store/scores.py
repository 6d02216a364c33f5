"""What scores.json holds: the best results, and which games were finished last."""

from typing import Annotated

import msgspec

from game.common.player import BEST_KEPT

REPLAYS_KEPT = 100  # besides those that hold a score


class Score(msgspec.Struct, frozen=True):
    game: str
    board: str
    rank: tuple[int, ...]
    summary: str
    played: str
    replay: Annotated[str, msgspec.Meta(pattern=r"^[\w.-]+$")]  # a name in the folder of replays


class Scores(msgspec.Struct):
    scores: list[Score] = []
    latest: list[str] = []  # noqa: RUF012. Replays, the last first, whatever the clock said

    def has_finished(self, game_id: str) -> bool:
        return any(f"-{game_id}-" in name for name in self.latest)

    def add(self, score: Score, competes: bool) -> None:
        self.latest = [score.replay, *self.latest][:REPLAYS_KEPT]
        boards: dict[tuple[str, str], list[Score]] = {}
        for each in sorted([*self.scores, *[score] * competes], key=lambda each: each.rank):
            boards.setdefault((each.game, each.board), []).append(each)
        self.scores = [each for board in sorted(boards) for each in boards[board][:BEST_KEPT]]

    def spare_among(self, replays: list[str]) -> set[str]:
        """Those that need not be kept. They come in the order of their names, the last first."""
        present = set(replays)
        in_order = [name for name in dict.fromkeys([*self.latest, *replays]) if name in present]
        return set(in_order[REPLAYS_KEPT:]) - {score.replay for score in self.scores}
