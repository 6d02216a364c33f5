"""A run's ending: its card, and a sheet of its path, perks, score and last blow."""

from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Rect
from game.common.runs.ending import Card
from game.common.widgets import BODY, LABEL, NEON, QUIET, RULE, SMALL, STRONG, TEXT
from game.wars.client import colours
from game.wars.client.ending import EndScreen
from game.wars.client.words import counted
from game.wars.gauntlet.results import board_name, last_blow_of
from game.wars.gauntlet.rules import Rules
from game.wars.gauntlet.screens.cards import paint_plate
from game.wars.gauntlet.screens.path import paint_path
from game.wars.gauntlet.standing import Phase, Standing, score_of

CHIP = 22


class RunEnd(EndScreen):
    def __init__(
        self, rules: Rules, standing: Standing, names: tuple[str, ...], now: float
    ) -> None:
        self._rules, self._standing = rules, standing
        options, has_won = rules.options, standing.phase is Phase.WON
        if options.is_school:
            rows: tuple[tuple[str, str], ...] = (("Lessons", str(standing.cleared)),)
            remark = "In the gauntlet your shield bears five hits, but it must last twelve stages."
            card = Card("You have your wings", board_name(options), rows, remark, colours.GEM)
        else:
            points = sum(score_of(standing))
            rows = ("Score", f"{points:,}"), ("Turns", str(standing.turns))
            heading = "You ran the gauntlet" if has_won else f"Lost at stage {standing.cleared + 1}"
            subheading = f"{board_name(options)}, in a {options.hull}"
            card = Card(heading, subheading, rows, "", colours.GEM if has_won else QUIET)
        super().__init__(card, names, not has_won, now)
        if has_won and not options.is_school:
            left = f"Twelve stages, with {standing.shield} shield to spare"
            self.celebrate("THE GAUNTLET IS RUN", left)

    @property
    def has_sheet(self) -> bool:
        return not self._rules.options.is_school

    def paint_sheet(self, hud: Hud, area: Rect) -> None:
        hud.show(_paint_sheet, area, self._rules, self._standing)


def _paint_sheet(canvas: Canvas, area: Rect, rules: Rules, standing: Standing) -> None:
    paint_plate(canvas, area)
    left, right, visits = area.left + 22, area.right - 22, standing.visits
    canvas.text("YOUR PATH", (left, area.top + 26), LABEL, QUIET)
    paint_path(
        canvas, (left + 8, area.top + 56), right - left - 18, standing, len(rules.route.stages)
    )
    blow = last_blow_of(standing)
    words = blow or f"The last blow was yours, with {standing.shield} shield left"
    canvas.text(words, (left, area.top + 92), STRONG, colours.DANGER if blow else colours.GEM)

    harder = sum(visit.room for visit in visits if visit.is_cleared)
    unhurt = sum(visit.is_cleared and not visit.hits for visit in visits)
    reasons = (
        f"{counted(standing.cleared, 'stage')} cleared, {harder} of them harder",
        f"{counted(unhurt, 'stage')} unhurt",
        f"{counted(sum(visit.turned for visit in visits), 'hit')} of one ship on another",
        "Speed",
    )
    y = area.top + 130
    for reason, points in zip(reasons, score_of(standing), strict=True):
        canvas.box(Rect(left, y - 14, right - left, 0.6), RULE)
        canvas.text(reason, (left, y), BODY, QUIET.toward(TEXT, 0.4))
        canvas.text(f"{points:,}", (right, y), STRONG, TEXT, align=1)
        y += 28

    canvas.text("PERKS" if standing.perks else "NO PERKS", (left, y + 8), LABEL, QUIET)
    x, y = left, y + 34
    for name in standing.perks:
        width = canvas.width_of(name, SMALL) + 16
        if x + width > right:
            x, y = left, y + CHIP + 5
        chip = Rect(x, y - CHIP / 2, width, CHIP)
        canvas.box(chip, NEON.faded(0.16), radius=CHIP / 2)
        canvas.text(name, chip.centre, SMALL, TEXT, align=0.5)
        x += width + 5
