"""The hulls, bosses and perks that you have met, and your best on each tier."""

from typing import NamedTuple

from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Rect
from game.common.text import plain
from game.common.widgets import BODY, HEADING, LABEL, LARGE, NEON, QUIET, RULE, SMALL, TEXT, wrap
from game.shell import menu_look
from game.shell.grid import Grid
from game.shell.menu import Item
from game.shell.menu_look import MenuLayout, Row
from game.shell.page import Shell
from game.wars.client import colours
from game.wars.client.hud.icons import HULL_SHAPES
from game.wars.gauntlet import feats
from game.wars.gauntlet.foes import BOSSES
from game.wars.gauntlet.perks import HULL_NOTES, PERKS
from game.wars.gauntlet.screens.diagrams import paint_diagram
from game.wars.gauntlet.sectors import STEPS, TIERS, tier_title
from game.wars.rules.hulls import FLOWN, HULLS, Hull
from game.wars.rules.terms import NAME

SHEET = (880, 534)
GRID_WIDTH, CELL_HEIGHT, HEADING_HEIGHT = 580, 29, 25
PERKS_IN_A_LINE = 4
UNKNOWN = "Not met yet"


class Entry(NamedTuple):
    label: str
    about: str
    is_known: bool = True
    hull: str = ""  # whose shape is its picture
    perk: str = ""  # likewise
    figure: str = ""  # likewise


class CollectionPage(Grid):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._found = found = shell.store.progress().found
        perks = [
            Entry(name, perk.about, perk=name) if feats.PERK.format(name) in found else _UNMET
            for name, perk in PERKS.items()
        ]
        self._sections = {
            "YOUR BEST ON EACH TIER": [list(map(self._tier, TIERS))],
            "HULLS TO FLY": [list(map(self._hull, FLOWN))],
            "SHIPS AND BOSSES": [list(map(self._ship, each.values())) for each in (HULLS, BOSSES)],
            f"PERKS: {sum(each.is_known for each in perks)} OF {len(perks)}": [
                perks[first : first + PERKS_IN_A_LINE]
                for first in range(0, len(perks), PERKS_IN_A_LINE)
            ],
        }
        self._entries = [line for lines in self._sections.values() for line in lines]

    def lines(self) -> list[list[Item]]:
        return [[Item(e.label, is_dim=not e.is_known) for e in line] for line in self._entries]

    def layout(self, count: int) -> MenuLayout:
        sheet = self._sheet()
        left, top = sheet.left + 24, sheet.top + 62
        cells, y = [], top
        for lines in self._sections.values():
            y += HEADING_HEIGHT
            for line in lines:
                width = GRID_WIDTH / max(len(line), len(lines[0]))
                cells += [Rect(left + n * width, y, width, CELL_HEIGHT) for n in range(len(line))]
                y += CELL_HEIGHT
        return MenuLayout(Rect(left, top, GRID_WIDTH, y - top - 4), len(cells), tuple(cells))

    def paint_behind(self, hud: Hud, layout: MenuLayout) -> None:
        sheet = self._sheet()
        hud.show(menu_look.paint_sheet, self.shell.screen, sheet, "Collection")
        hud.show(
            _paint_headings, layout.area, tuple((k, len(v)) for k, v in self._sections.items())
        )
        entry = [each for line in self._entries for each in line][self.selected]
        left = layout.area.right + 20
        hud.show(
            _paint_entry, Rect(left, sheet.top + 24, sheet.right - left - 20, SHEET[1] - 48), entry
        )

    @staticmethod
    def paint_rows(
        canvas: Canvas,
        layout: MenuLayout,
        rows: tuple[Row, ...],
        selected: int,
        more: tuple[bool, bool],
    ) -> None:
        menu_look.paint_highlight(canvas, layout.row(selected))
        for row, area in zip(rows, layout.cells, strict=True):
            colour = QUIET.faded(0.5) if row.is_dim else TEXT
            canvas.text(row.label, (area.left + 14, area.centre[1]), BODY, colour)

    def _sheet(self) -> Rect:
        return Rect.around(self.shell.screen.centre, *SHEET)

    def _tier(self, tier: int) -> Entry:
        hardship, about = TIERS[tier]
        best = self.shell.store.best(NAME, tier_title(tier))
        about = f"{hardship}. {about}" if hardship else about
        if best and best.rank:
            about += f" Your best: {plain(best.summary)}."
            return Entry(f"{tier}:  {-best.rank[0]:,}", about, figure=f"Tier {tier}")
        is_open = tier <= feats.highest_tier(self._found)
        about += "" if is_open else f" To open it, win on tier {tier - 1}."
        return Entry(
            f"{tier}:  {'none' if is_open else 'locked'}", about, is_open, figure=f"Tier {tier}"
        )

    def _hull(self, name: str) -> Entry:
        if feats.can_fly(name, self._found):
            return Entry(name.capitalize(), HULL_NOTES[name], hull=name)
        about = f"{HULL_NOTES[name]} To open it, {feats.FEATS[name].words} in one run."
        return Entry(f"{name.capitalize()}: locked", about, is_known=False, hull=name)

    def _ship(self, hull: Hull) -> Entry:
        if feats.SHIP.format(hull.name) not in self._found:
            return _UNMET
        about = next(step.news for step in STEPS if step.brings == hull.name)
        if hull.wounded:
            about = f"{hull.about} At half shield it changes. {hull.wounded.about}"
        return Entry(hull.name.capitalize(), about, hull=hull.name)


_UNMET = Entry("?", f"{UNKNOWN}.", is_known=False, figure="?")


def _paint_headings(canvas: Canvas, area: Rect, sections: tuple[tuple[str, int], ...]) -> None:
    y = area.top + HEADING_HEIGHT / 2 + 2
    for heading, lines in sections:
        end = canvas.text(heading, (area.left + 14, y), LABEL._replace(size=13), NEON.dimmed(0.8))
        canvas.box(Rect(end + 8, y, area.right - end - 8, 1), RULE)
        y += HEADING_HEIGHT + lines * CELL_HEIGHT


def _paint_entry(canvas: Canvas, area: Rect, entry: Entry) -> None:
    canvas.box(area, RULE.faded(0.25), radius=12)
    x, middle = area.centre[0], (area.centre[0], area.top + 104)
    if entry.perk:
        paint_diagram(canvas, middle, 33, PERKS[entry.perk].picture)
    elif entry.hull:
        colour = colours.DANGER if entry.hull in BOSSES else colours.RACERS[1]
        canvas.disc(middle, 56, colour.faded(0.25), blur=50)
        canvas.icon(HULL_SHAPES[entry.hull], middle, 104, colour)
    canvas.text(
        entry.figure,
        middle,
        HEADING._replace(size=52),
        TEXT if entry.is_known else QUIET,
        align=0.5,
    )
    canvas.text(
        "" if entry.figure else entry.label, (x, area.top + 220), LARGE, colours.GEM, align=0.5
    )
    for row, line in enumerate(wrap(canvas, entry.about, SMALL, area.width - 24)):
        canvas.text(line, (x, area.top + 254 + 21 * row), SMALL, TEXT.faded(0.9), align=0.5)
