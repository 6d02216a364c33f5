"""Today's game, with the streak and the last few days' results."""

from dataclasses import replace
from datetime import date
from functools import partial

from game.common.contract import AnyGame
from game.common.plan import Plan
from game.common.seeds import today
from game.common.text import plural
from game.shell.attract import AttractMenu
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.continuing import resume
from game.shell.pages.playing import Playing
from game.wars import daily
from game.wars.menus.gauntlet import is_new, school_item

DAYS_SHOWN = 7


class TodayPage(AttractMenu):
    freezes_after = 0.0
    width = 520

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        super().__init__(shell, game)
        self.uncovered()

    def uncovered(self) -> None:
        super().uncovered()
        store = self.shell.store
        self._day = today()
        self._progress = store.progress()
        self._counts = self._progress.counts_on(self._day)
        self._request = daily.request_for(self._day, self._counts)
        saves = ((saved, saved.save.replay.options) for saved in store.saves.of(self.game.name))
        firsts = (
            s for s, o in saves if o.get("day") == str(self._day) and not o.get("is_practice")
        )
        self._saved = next(firsts, None) if self._progress.is_under_way(self._day) else None
        streak = streak_text(self._progress.streak(self._day))
        self.title = ": ".join(filter(None, (daily.BOARD, streak)))

    def has_changed(self, now: float) -> bool:
        return today() != self._day

    def reload(self) -> None:
        self.uncovered()

    def items(self) -> list[Item]:
        first = Item("Play", self._start, help="Your first attempt is the one that counts.")
        if self._saved:
            first = Item(
                "Continue",
                partial(resume, self.shell, self._saved),
                help="Your attempt is under way.",
            )
        elif not self._counts:
            first = Item(
                "Practise",
                self._start,
                help="Your attempt is used. The next game comes at midnight.",
            )
        copy = [
            Item(
                "Copy your result",
                partial(self._copy, self._day),
                help="A line to paste to friends.",
            )
        ]
        return [
            first,
            *[school_item(self.shell, self.game)] * is_new(self._progress),
            *(copy if self._progress.days.get(self._day) and not self._counts else []),
            *(
                Item(
                    f"{day.day} {day:%b}",
                    partial(self._copy, day),
                    daily.result_on(self._progress, day),
                    help="Choose it to copy it.",
                )
                for day in sorted(filter(self._has_come, self._progress.days), reverse=True)[
                    :DAYS_SHOWN
                ]
            ),
            self.back_item(),
        ]

    def plan(self) -> Plan | None:
        return self.plan_of(replace(self._request, seed=0))  # its own would show its first room

    def _has_come(self, day: date) -> bool:
        """What a clock that was ahead has stored is not shown."""
        return day < self._day or (day == self._day and not self._counts)

    def _copy(self, day: date) -> None:
        self.shell.copy(daily.line_for_friends(self._progress, day))

    def _start(self) -> None:
        self.uncovered()  # another copy may have played it since
        self.shell.open(Playing.of(self.shell, self.game, self._request))


def streak_text(days: int) -> str:
    return f"{days} {plural('day', days)} running" if days else ""
