"""The HUD of one game: remembers what it has to, and chooses the panels for each frame."""

import math
import string

from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Rect
from game.common import widgets
from game.common.palette import NEON, NIGHT
from game.wars import colours, timing
from game.wars.controls import Controls
from game.wars.events import Kind
from game.wars.hud import banners, damage, gauges, log, radar, table
from game.wars.hud.layout import Layout
from game.wars.report import Report, bearing_of_shooter
from game.wars.snapshot import Place
from game.wars.terms import SEATS, YOU, Action
from game.wars.view.stage import Stage

ROW_FLASH_SECONDS = 1.2
WAY_BACK_TURNS = 30


class Dashboard:
    def __init__(self, report: Report, names: tuple[str, ...]) -> None:
        self._report = report
        self._names = names
        self._lines: tuple[log.Line, ...] = (("The race for five gems is on",),)
        self._turn_began = self._struck = -math.inf
        self._struck_from = 0
        self._destroyed = [-math.inf] * SEATS
        self._fell_at: Place | None = None
        self._fell_on_turn = 0

    def show(self, report: Report, now: float) -> None:
        self._report, self._turn_began, you = report, now, report.listener
        self._lines = (*self._lines, *log.lines_for(report))[-log.ROWS :]
        if now < self._destroyed[YOU] + timing.WHITE_PEAK:
            self._destroyed[YOU] = now - timing.WHITE_PEAK  # acting again brings the cut forward
        board = report.board
        if board.you.place == self._fell_at or board.turn > self._fell_on_turn + WAY_BACK_TURNS:
            self._fell_at = None
        for event in report.events:
            if event.victim == YOU:
                self._struck = now + timing.impact(event)
                self._struck_from = bearing_of_shooter(event.facing, you.facing)
            if event.kind is Kind.KILL and event.victim is not None:
                self._destroyed[event.victim] = now + timing.impact(event)
                if event.victim == YOU:
                    self._fell_at, self._fell_on_turn = you.place, board.turn

    def paint(self, hud: Hud, layout: Layout, stage: Stage, controls: Controls, now: float) -> None:
        hud.begin(layout.scale)
        hud.show(prepare_glyphs, self._names)
        self._paint_damage(hud, layout, now)
        board = self._report.board
        hud.show(gauges.paint_rounds, layout.rounds_gauge, board.you.rounds)
        hud.show(gauges.paint_shield, layout.shield_gauge, board.you.shield)
        self._paint_console(hud, layout, stage, now)
        if board.winner is None:
            self._paint_play(hud, layout, stage, controls, now)
        else:
            self._paint_ending(hud, layout, board.winner, controls, now)

    def _paint_damage(self, hud: Hud, layout: Layout, now: float) -> None:
        if 0 <= (glared := now - self._struck) < damage.GLARE_SECONDS:
            brightness = 1 - glared / damage.GLARE_SECONDS
            hud.show(damage.paint_glare, layout.view, self._struck_from, brightness)
        if 0 <= (seconds := now - self._destroyed[YOU]) < timing.WHITE_OUT:
            hud.show(damage.paint_white_out, layout.view, seconds, self._fell_on_turn)

    def _paint_console(self, hud: Hud, layout: Layout, stage: Stage, now: float) -> None:
        report, board = self._report, self._report.board
        hud.show(paint_console_rim, layout.console)
        seats = range(SEATS) if board.winner is None else board.ranking()
        flashes = tuple((seat, self._row_flash(seat, now)) for seat in seats)
        hud.show(table.paint_flashes, layout.table, flashes)
        rows = tuple(
            table.Row(seat, self._names[seat], racer.gems, racer.kills, racer.deaths)
            for seat in seats
            for racer in [board.racers[seat]]
        )
        hud.show(table.paint_table, layout.table, rows)
        hud.show(log.paint_turn, layout.log, board.turn)
        rows_free = log.ROWS - (board.winner is not None)  # Again takes the last
        hud.show(log.paint_log, layout.log, self._lines, self._names, rows_free)

        poses = tuple(avatar.at(now) for avatar in stage.avatars)
        has_you = tuple(threat.seat for threat in report.threats)
        fell_at = self._fell_at if now >= self._destroyed[YOU] + timing.WHITE_PEAK else None
        hud.show(radar.paint_radar, layout.radar_apex, board, poses, has_you, fell_at)

    def _row_flash(self, seat: int, now: float) -> float:
        destroyed = self._destroyed[seat]
        return 1 - timing.progress(now, destroyed, ROW_FLASH_SECONDS) if now >= destroyed else 0

    def _paint_play(
        self, hud: Hud, layout: Layout, stage: Stage, controls: Controls, now: float
    ) -> None:
        report, board, keys = self._report, self._report.board, controls.labels()
        key_hints = (
            ((keys[Action.FORWARD], keys[Action.BACK]), "move"),
            ((keys[Action.LEFT], keys[Action.RIGHT]), "turn"),
            ((keys[Action.FIRE],), "fire"),
            ((keys[Action.WAIT],), "wait"),
        )
        hud.show(widgets.hints, key_hints, layout.footer, align=1)
        hud.show(gauges.paint_sights, layout.view)
        if board.turn == 1:
            hud.show(banners.paint_opening, layout.view, key_hints)
        elif report.threats:
            answers = banners.answers_to(report, keys)
            hud.show(banners.paint_warnings, layout.view, report.threats, self._names, answers)
        elif advice := banners.advice_for(report):
            hud.show(banners.paint_advice, layout.view, advice)
        if board.under_gem:
            area, height, wait = layout.gem_instrument, stage.gem_height(now), keys[Action.WAIT]
            hud.show(gauges.paint_gem_instrument, area, height, board.turns_until_reach, wait)
        if controls.buttons_shown:
            hud.show(gauges.paint_buttons, layout, controls.pressed_buttons())

    def _paint_ending(
        self, hud: Hud, layout: Layout, winner: int, controls: Controls, now: float
    ) -> None:
        name, turns = self._names[winner], self._report.board.turn
        opacity = timing.progress(now, self._turn_began + 0.2, 0.3)
        hud.show(banners.paint_ending, layout.banner, winner, name, turns, opacity)
        ready = now >= self._turn_began + timing.RESULT_IGNORES_INPUT
        colour = colours.RACERS[winner].faded(1 if ready else 0.3 * opacity)
        hud.show(banners.paint_again, layout, controls.again_label(), colour)


def paint_console_rim(canvas: Canvas, console: Rect) -> None:
    """The console's face is the frame's own background, which costs nothing to draw."""
    glow = Rect(console.left, console.top, console.width, 12)
    canvas.box(glow, NEON.faded(0.2), foot=NIGHT.faded(0))
    canvas.box(glow._replace(height=1.5), NEON.dimmed(0.75))


def prepare_glyphs(canvas: Canvas, names: tuple[str, ...]) -> None:
    """Draws nothing, but fills the atlas before play, so that no new line lengthens a frame."""
    letters = string.ascii_letters + string.digits + ".,’" + "".join(names)
    bold_large = widgets.LARGE._replace(weight=widgets.STRONG.weight)
    for font in (widgets.SMALL, widgets.BODY, widgets.STRONG, widgets.LARGE, bold_large):
        canvas.width_of(letters, font)
    canvas.width_of(string.ascii_uppercase + string.digits, widgets.LABEL)
    canvas.width_of(string.digits, widgets.HEADING)
    canvas.width_of("".join(names) + "wins", widgets.TITLE)
