"""Today's game, with the streak and the last few days' results."""

from dataclasses import replace
from datetime import date
from functools import partial

from game.common.contract import AnyGame
from game.common.plan import Plan
from game.common.progress import line_for_friends
from game.common.seeds import today
from game.common.text import plain
from game.shell.attract import AttractMenu
from game.shell.menu import Item
from game.shell.page import Shell
from game.shell.pages.continuing import resume
from game.shell.pages.playing import Playing

DAYS_SHOWN = 7
UNFINISHED = "Left unfinished"


class TodayPage(AttractMenu):
    freezes_after, width = 0.0, 520

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        super().__init__(shell, game)
        self.uncovered()

    def uncovered(self) -> None:
        super().uncovered()
        assert self.game.daily and self.game.setup.plan_of
        store, self._day = self.shell.store, today()
        self._progress = store.progress()
        self._counts = self._progress.counts_on(self._day)
        self._request = self.game.daily(self._day, self._counts)
        self._plan = self.game.setup.plan_of(self._request, store)
        saves = ((saved, saved.save.replay.options) for saved in store.saves.of(self.game.name))
        firsts = (
            s for s, o in saves if o.get("day") == str(self._day) and not o.get("is_practice")
        )
        self._saved = next(firsts, None)
        self.title = f"Today’s game: {streak_text(self._progress.streak(self._day))}".removesuffix(
            ": "
        )
        self.show_demo(replace(self._request, seed=0))  # its own seed would show where the gem is

    def has_changed(self, now: float) -> bool:
        return today() != self._day

    def reload(self) -> None:
        self.uncovered()

    def items(self) -> list[Item]:
        shell, days = self.shell, self._progress.days
        first = Item("Play", self._start, help="Your first attempt is the one that counts.")
        if self._saved:
            first = Item(
                "Continue", partial(resume, shell, self._saved), help="Your attempt is under way."
            )
        elif not self._counts:
            first = Item("Practise", self._start, help="A new game comes at midnight UTC.")
        copy = [
            Item(
                "Copy your result",
                partial(self._copy, self._day),
                help="A line to paste to friends.",
            )
        ]
        return [
            first,
            *copy * bool(days.get(self._day)),
            *(
                Item(
                    f"{day.day} {day:%b}",
                    partial(self._copy, day),
                    plain(days[day] or UNFINISHED),
                    help="Choose it to copy it.",
                )
                for day in sorted(days, reverse=True)[:DAYS_SHOWN]
            ),
            self.back_item(),
        ]

    def plan(self) -> Plan:
        return self._plan

    def _copy(self, day: date) -> None:
        summary = plain(self._progress.days[day] or UNFINISHED)
        self.shell.copy(line_for_friends(self.game.title, day, summary, self._progress.streak(day)))

    def _start(self) -> None:
        self.uncovered()  # another copy may have played it since
        run = self.game.start(self._request, self.shell.player)
        self.shell.open(Playing(self.shell, self.game, run, self._request))


def streak_text(days: int) -> str:
    return f"{days} day{'s' * (days > 1)} running" * bool(days)
