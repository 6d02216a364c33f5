"""Taking up a game that was left unfinished."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from game.common.contract import Request
from game.common.runs.ending import clock_text
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.playing import Playing
from game.shell.pages.records import Listing, level_name, when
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
    )
    others = Item(
        "Earlier games",
        lambda: shell.open(EarlierGames(shell, saves)),
        help=f"The last {KEPT} that you left unfinished are kept, for each game.",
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
        request = Request(msgspec.convert(save.replay.options, game.setup.options), run.seed, level)
        page = Playing(shell, game, run, request, slot)
    except Exception as error:  # any field may be wrong, and must not stop every later launch
        shell.store.saves.set_aside(slot, error)
        shell.go_home()
    else:
        shell.go_home()
        shell.open(page)


def _summary(shell: Shell, saved: Saved) -> str:
    game, kind = shell.games[saved.save.replay.game], ""
    with suppress(msgspec.ValidationError):  # which `resume` reports
        kind = game.describe(msgspec.convert(saved.save.replay.options, game.setup.options))
    return f"{game.title}: {_progress(shell, saved)}" + f" ({kind})" * bool(kind)


def _progress(shell: Shell, saved: Saved) -> str:
    replay = saved.save.replay
    game = shell.games[replay.game]
    if game.setup.series:
        return "the match, with a fresh round"
    if game.pace.is_real_time:
        return f"{clock_text(replay.ticks, 1)} played"
    return f"{replay.ticks} turn{'s' * (replay.ticks != 1)} played"
