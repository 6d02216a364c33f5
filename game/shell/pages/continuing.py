"""Taking up a game that was left unfinished."""

import os
from functools import partial
from pathlib import Path

from game.common.contract import AnyGame
from game.common.errors import RefusedError
from game.common.series import Wins
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.playing import Playing
from game.shell.pages.records import Listing, level_name, when
from game.shell.saved_games import summary
from game.store.saves import KEPT, Saved


class EarlierGames(Listing):
    def __init__(self, shell: Shell, saves: list[Saved]) -> None:
        items = [
            Item(
                _summary(shell, saved),
                partial(resume, shell, saved),
                when(saved.when.isoformat()),
                help=level_name(saved.save.replay),
            )
            for saved in saves
        ]
        super().__init__(shell, "Earlier games", items)


def continue_items(shell: Shell, saves: list[Saved]) -> list[Item]:
    """Continue, for the latest of these, and under it a way to the others."""
    if not saves:
        return []
    latest = Item(
        "Continue",
        partial(resume, shell, saves[0]),
        help=f"{_summary(shell, saves[0])}.",
        game=saves[0].save.replay.game,
    )
    others = Item(
        "Earlier games",
        lambda: shell.open(EarlierGames(shell, saves)),
        help=f"Each game keeps {KEPT} that you left unfinished, and then drops the shortest.",
    )
    return [latest, others][: len(saves)]


def resume(shell: Shell, saved: Saved) -> None:
    """Another copy may have played on since `saved` was read, so it is read again."""
    game = shell.games[saved.save.replay.game]
    saves = shell.store.saves.of(game.name)
    save, slot, _ = next((each for each in saves if each.slot.path == saved.slot.path), saved)
    try:
        run = game.resume(save.replay, save.state, shell.player)
        level = Path(os.fsdecode(save.level_file)) if save.level_file else None
        request = game.setup.request(save.replay.options, run.seed, level)
        page = Playing(shell, game, run, request, slot)
    except Exception as error:  # any field may be wrong, and must not stop every later launch
        shell.store.saves.set_aside(slot, error)
        shell.go_home()
    else:
        shell.go_home()
        shell.open(page)


def saved_wins(shell: Shell, game: AnyGame) -> Wins:
    if not (series := game.setup.series):
        return ()
    for save, slot, _ in shell.store.saves.of(game.name):
        try:
            return series.wins_from(save.state)
        except RefusedError as error:
            shell.store.saves.set_aside(slot, error)
    return series.wins_from({})


def _summary(shell: Shell, saved: Saved) -> str:
    return summary(shell.games[saved.save.replay.game], saved)
