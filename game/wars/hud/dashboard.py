"""The HUD of one game: remembers what it has to, and chooses the panels for each frame."""

import math
import string

from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Rect
from engine.stopwatch import part
from game.common import widgets
from game.common.contract import Player
from game.common.palette import NEON, NIGHT
from game.wars import colours, timing
from game.wars.controls import Controls, key_hints
from game.wars.events import Kind
from game.wars.hud import banners, damage, gauges, log, plan, radar, table
from game.wars.hud.layout import Layout
from game.wars.report import Report, bearing_of_shooter
from game.wars.snapshot import Place
from game.wars.terms import SEATS, YOU, Action
from game.wars.view.motion import Pose
from game.wars.view.stage import Stage

ROW_FLASH_SECONDS = 1.2
WAY_BACK_TURNS = 30


class Dashboard:
    def __init__(self, report: Report, names: tuple[str, ...], player: Player) -> None:
        self._player = player
        self._report = report
        self._names = names
        self._lines: tuple[log.Line, ...] = (("The race for five gems is on",),)
        self._turn_began = self._struck = -math.inf
        self._struck_from = 0
        self._destroyed = [-math.inf] * SEATS
        self._fell_at: Place | None = None
        self._fell_on_turn = 0
        self._warnings = 0

    def show(self, report: Report, now: float) -> None:
        self._report, self._turn_began, you = report, now, report.listener
        self._lines = (*self._lines, *log.lines_for(report))[-log.ROWS :]
        if now < self._destroyed[YOU] + timing.WHITE_PEAK:
            self._destroyed[YOU] = now - timing.WHITE_PEAK  # acting again brings the cut forward
        self._warnings += any(threat.is_new for threat in report.threats)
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

    @part("hud")
    def paint(
        self,
        hud: Hud,
        layout: Layout,
        stage: Stage,
        now: float,
        seat: int | None,
        controls: Controls | None,
    ) -> None:
        """For a seat's view, or with no seat from above. Only with controls is there advice."""
        board, poses = self._report.board, tuple(avatar.at(now) for avatar in stage.avatars)
        hud.begin(layout.scale)
        hud.show(prepare_glyphs, self._names)
        if seat == YOU:
            self._paint_damage(hud, layout, now)
        if seat is None:
            hud.show(plan.paint_hall, layout.view, board.size)
            hud.show(plan.paint_plan, layout.view, board, poses, self._names)
        else:
            hud.show(gauges.paint_rounds, layout.rounds_gauge, board.racers[seat].rounds)
            hud.show(gauges.paint_shield, layout.shield_gauge, board.racers[seat].shield)
        self._paint_console(hud, layout, now)
        self._paint_radar(
            hud, layout, poses, seat or YOU, stage.avatars[seat or YOU].viewpoint(now), now
        )
        if board.winner is not None and seat == YOU:
            self._paint_ending(hud, layout, board.winner, controls, now)
        elif controls:
            self._paint_play(hud, layout, stage, controls, now)

    def _paint_damage(self, hud: Hud, layout: Layout, now: float) -> None:
        gentle = self._player.settings.reduce_flashes
        if 0 <= (glared := now - self._struck) < damage.GLARE_SECONDS and not gentle:
            brightness = 1 - glared / damage.GLARE_SECONDS
            hud.show(damage.paint_glare, layout.view, self._struck_from, brightness)
        if 0 <= (seconds := now - self._destroyed[YOU]) < timing.WHITE_OUT:
            veil = NIGHT if gentle else WHITE
            hud.show(damage.paint_white_out, layout.view, seconds, self._fell_on_turn, veil)

    def _paint_console(self, hud: Hud, layout: Layout, now: float) -> None:
        board = self._report.board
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

    def _paint_radar(
        self,
        hud: Hud,
        layout: Layout,
        poses: tuple[Pose | None, ...],
        seat: int,
        viewpoint: Pose,
        now: float,
    ) -> None:
        report, yours = self._report, seat == YOU
        has_you = tuple(threat.seat for threat in report.threats if yours)
        has_cut = now >= self._destroyed[YOU] + timing.WHITE_PEAK
        fell_at = self._fell_at if yours and has_cut else None
        hud.show(
            radar.paint_radar,
            layout.radar_apex,
            report.board,
            poses,
            has_you,
            fell_at,
            seat,
            viewpoint,
        )

    def _row_flash(self, seat: int, now: float) -> float:
        destroyed = self._destroyed[seat]
        return 1 - timing.progress(now, destroyed, ROW_FLASH_SECONDS) if now >= destroyed else 0

    def _paint_play(
        self, hud: Hud, layout: Layout, stage: Stage, controls: Controls, now: float
    ) -> None:
        report, board, keys = self._report, self._report.board, controls.labels()
        tips = self._player.settings.tips
        hud.show(widgets.hints, key_hints(keys), layout.footer, align=1)
        hud.show(gauges.paint_sights, layout.view)
        if board.turn == 1:
            hud.show(banners.paint_opening, layout.view, key_hints(keys))
        elif report.threats:
            answers, explain = banners.answers_to(report, keys), tips and self._warnings <= 1
            hud.show(
                banners.paint_warnings, layout.view, report.threats, self._names, answers, explain
            )
        elif advice := banners.advice_for(report, tips):
            hud.show(banners.paint_advice, layout.view, advice)
        if board.under_gem:
            area, height, wait = layout.gem_instrument, stage.gem_height(now), keys[Action.WAIT]
            hud.show(gauges.paint_gem_instrument, area, height, board.turns_until_reach, wait)
        if controls.buttons_shown:
            hud.show(gauges.paint_buttons, layout, controls.pressed_buttons())

    def _paint_ending(
        self, hud: Hud, layout: Layout, winner: int, controls: Controls | None, now: float
    ) -> None:
        name, turns = self._names[winner], self._report.board.turn
        opacity = timing.progress(now, self._turn_began + 0.2, 0.3)
        banner = (
            layout.banner
            if controls
            else Rect.around(layout.banner.centre, layout.banner.width, 166)
        )
        hud.show(banners.paint_ending, banner, winner, name, turns, opacity)
        ready = now >= self._turn_began + timing.RESULT_IGNORES_INPUT
        colour = colours.RACERS[winner].faded(1 if ready else 0.3 * opacity)
        if controls:
            hud.show(banners.paint_again, layout, controls.again_label(), colour)


def paint_console_rim(canvas: Canvas, console: Rect) -> None:
    """The console's face is the frame's own background, which costs nothing to draw."""
    glow = Rect(console.left, console.top, console.width, 12)
    canvas.box(glow, NEON.faded(0.2), foot=NIGHT.faded(0))
    canvas.box(glow._replace(height=1.5), NEON.dimmed(0.75))


def prepare_glyphs(canvas: Canvas, names: tuple[str, ...]) -> None:
    """Draws nothing, but fills the atlas before play, so that no new line lengthens a frame."""
    letters = string.ascii_letters + string.digits + ".,’!" + "".join(names)
    bold_large = widgets.LARGE._replace(weight=widgets.STRONG.weight)
    for font in (widgets.SMALL, widgets.BODY, widgets.STRONG, widgets.LARGE, bold_large):
        canvas.width_of(letters, font)
    canvas.width_of(string.ascii_uppercase + string.digits, widgets.LABEL)
    canvas.width_of(string.digits, widgets.HEADING)
    canvas.width_of("".join(names) + "wins", widgets.TITLE)
