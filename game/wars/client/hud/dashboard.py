"""One seat's HUD: remembers what it has to, and chooses the panels for each frame."""

import math
from typing import NamedTuple

from engine.colour import WHITE
from engine.hud.canvas import Canvas
from engine.hud.hud import Hud
from engine.rect import Point, Rect
from engine.stopwatch import part
from game.common.player import Player
from game.common.widgets import LARGE, NEON, NIGHT
from game.wars.client import timing
from game.wars.client.hud import (
    banners,
    chart,
    damage,
    gauges,
    log,
    perils,
    plan,
    radar,
    readiness,
    roster,
    table,
)
from game.wars.client.hud.layout import RADAR_RADIUS, Layout
from game.wars.client.view.stage import Stage
from game.wars.client.words import goal
from game.wars.knowledge.recalling import Recall
from game.wars.knowledge.report import Report, bearing_of_shooter
from game.wars.rules.events import SHOTS
from game.wars.rules.snapshot import Box, Place, bounds_of
from game.wars.rules.stages import briefing_of
from game.wars.rules.terms import Action, Kind, turns_until_reach

ROW_FLASH_SECONDS = 1.2
A_FRAME_LATER = 0.001  # for the panels, since the frame that starts a bolt has enough to do
LESSONS = 3  # the first warnings of a game, which name keys while tips are on
NEWS_SECONDS = 2.5  # for which a live game keeps saying that you were destroyed


class ControlHints(NamedTuple):
    """What the HUD shows of a person's controls."""

    keys: tuple[str, ...]  # by action
    buttons: frozenset[Action] | None  # those on screen that are pressed, or None to show none
    countdown: int = 0  # before live play begins
    status: banners.Status | None = None


class Shown(NamedTuple):
    """What stays the same until the next report."""

    report: Report
    rows: tuple[table.Row, ...]
    lines: tuple[tuple[log.Line, float], ...]
    tools: tuple[readiness.Tool, ...]
    foes: tuple[roster.Foe, ...]
    advised: Report  # that the advice is about
    marks: chart.Marks


class Dashboard:
    latest: Shown
    _earlier: Shown
    _advice_for: object  # what `_words` was last worked out from

    def __init__(
        self,
        report: Report,
        names: tuple[str, ...],
        tempers: tuple[str, ...],
        player: Player,
        stage: Stage,
    ) -> None:
        self._names = names
        self._player = player
        self._stage = stage
        self._tempers = tempers
        self._away: tuple[int, ...] = ()
        rule_set = report.options.rule_set
        prize = f" for {goal(report.options)}" if rule_set.returns else ""
        opening = (f"The {rule_set.contest}{prize} is on",)
        self._briefing = briefing_of(report.options)
        self._log: tuple[log.Entry, ...] = (log.Entry(opening, report.turn),)
        self._box_seen: Box | None = None  # all that the radar has shown of this gem's box
        self._reveals = -math.inf  # when the picture catches up with the latest report
        self._struck = -math.inf
        self._struck_from = 0
        self._destroyed = [-math.inf] * len(names)  # when each seat last was
        self._fell_at: Place | None = None
        self._fell_on_turn = self._warnings = 0
        self._advice_stays = -math.inf
        self._recall = Recall()
        self._peril_for: object = None
        self.chart = Hud()
        self._take(report, -math.inf)

    def show(self, report: Report, now: float) -> None:
        seat = report.seat
        self._earlier = self.latest
        self._log = log.followed_by(self._log, report)
        self._recall = self._recall.after(self._report, report)
        self._reveals = now
        if now < self._destroyed[seat] + timing.WHITE_PEAK:
            self._destroyed[seat] = now - timing.WHITE_PEAK  # acting again brings the cut forward
        self._warnings += any(threat.is_new for threat in report.threats)
        is_forgotten = report.turn - self._fell_on_turn >= log.REMEMBERED_TURNS
        if report.you.place == self._fell_at or is_forgotten:
            self._fell_at = None
        for shot, _, lands in (each for each in timing.schedule(report) if each[0].kind in SHOTS):
            self._reveals = max(self._reveals, now + A_FRAME_LATER)
            if shot.victim == seat:
                self._struck = now + lands
                self._reveals = self._struck + (timing.WHITE_PEAK if shot.kind is Kind.KILL else 0)
                self._struck_from = bearing_of_shooter(shot.facing, report.listener.facing)
            if shot.kind is Kind.KILL and shot.victim is not None:
                self._destroyed[shot.victim] = now + lands
                if shot.victim == seat:
                    self._fell_at = report.listener.place
                    self._fell_on_turn = report.turn
        self._take(report, now)

    def mark_away(self, seats: tuple[int, ...]) -> None:
        self._away = seats
        rows = table.rows_of(self._report, self._names, self._tempers, seats)
        self.latest = self.latest._replace(rows=rows)

    @property
    def has_chart(self) -> bool:
        return chart.has_chart(self._report, self._player.settings)

    @part("hud")
    def paint(self, hud: Hud, layout: Layout, now: float, prompts: ControlHints | None) -> None:
        report = self._shown(now).report
        self._paint_damage(hud, layout.view, now)
        if report.threats:
            x, y = layout.view.centre
            foot = x, layout.view.bottom
            hud.show(perils.paint_edges, layout.view, report.threats, (196, y), foot)
        shield_gauge = layout.shield_gauge
        if report.options.is_tactics:
            keys = prompts.keys if prompts and report.options.people else ()
            hud.show(readiness.paint_tools, layout.rounds_gauge, self._shown(now).tools, keys)
            shield_gauge = shield_gauge._replace(height=174)
        else:
            hud.show(gauges.paint_rounds, layout.rounds_gauge, report.you.rounds)
        most = report.options.full_shields[report.seat]
        hud.show(gauges.paint_shield, shield_gauge, report.you.shield, most)
        if briefing := self._briefing:
            tools = layout.rounds_gauge
            hud.show(roster.paint_title, (tools.left, tools.top - 22), briefing.title)
        if briefing and report.turn == 1:  # after which they would hide ships
            corner = shield_gauge.right, shield_gauge.bottom + 8
            hud.show(roster.paint_perks, corner, layout.view.bottom, briefing.perks)
        self._paint_console(hud, layout, now, prompts)
        if prompts and self._report.winner is None and report.options.people:
            self._paint_advice(hud, layout, prompts, now)

    def paint_plan(
        self, hud: Hud, layout: Layout, now: float, prompts: ControlHints | None, veils: bool
    ) -> None:
        """The whole board from above. It `veils` what this seat did not know."""
        board = self._report.board
        assert board
        hud.show(plan.paint_arena, layout.view, self._report.arena)
        hud.show(
            plan.paint_plan, layout.view, self._report, board, self._stage.poses(now), self._names
        )
        if veils:
            hud.show(plan.paint_veil, layout.view, self._report.arena, board, self._report.seat)
        self._paint_console(hud, layout, now, prompts)

    def _take(self, report: Report, now: float) -> None:
        self._report, self._one_short = report, tuple(report.one_short())
        self._advice_for = None
        moved = (
            e.kind is Kind.GEM or (e.kind is Kind.PLUNDER and report.seat in (e.seat, e.victim))
            for e in report.events
        )
        parts = list(filter(None, (None if any(moved) else self._box_seen, report.box)))
        self._box_seen = bounds_of(parts) if parts else None
        if now >= self._advice_stays:
            self._advised = report
            if report.options.is_live and any(e.kind is Kind.KILL for e in report.shots_at_you()):
                self._advice_stays = now + NEWS_SECONDS
        rows = table.rows_of(report, self._names, self._tempers, self._away)
        tools = readiness.tools_of(report) if report.options.is_tactics else ()
        foes = roster.foes_of(report, self._names) if self._briefing else ()
        lines, marks = (
            log.dimmed(self._log, report.turn),
            chart.Marks(self._recall, self._box_seen, self._fell_at),
        )
        self.latest = Shown(report, rows, lines, tools, foes, self._advised, marks)

    def _shown(self, now: float) -> Shown:
        """A blow counts when its bolt lands, and your end when the picture cuts to your return."""
        return self.latest if now >= self._reveals else self._earlier

    def _paint_damage(self, hud: Hud, view: Rect, now: float) -> None:
        gentle = self._player.settings.reduce_flashes
        if 0 <= (glared := now - self._struck) < damage.GLARE_SECONDS and not gentle:
            brightness = 1 - glared / damage.GLARE_SECONDS
            hud.show(damage.paint_glare, view, self._struck_from, brightness)
        if 0 <= (seconds := now - self._destroyed[self._report.seat]) < timing.WHITE_OUT:
            veil = NIGHT if gentle else WHITE
            hud.show(damage.paint_white_out, view, seconds, self._fell_on_turn, veil)

    def _paint_console(
        self, hud: Hud, layout: Layout, now: float, prompts: ControlHints | None
    ) -> None:
        report, rows, lines, *_ = self._shown(now)
        hud.show(paint_console_rim, layout.console)
        if self._briefing:
            hud.show(roster.paint_roster, layout.table, self._briefing, self._shown(now).foes)
        else:
            self._paint_table(hud, layout.table, rows, now)
        hud.show(
            log.paint_turn, layout.log, report.turn, report.you.facing if self.has_chart else None
        )
        hud.show(log.paint_log, layout.log, lines, self._names)
        if self.has_chart:
            self._paint_chart(hud, layout.chart, now)
        else:
            self._paint_radar(hud, layout.radar_apex, RADAR_RADIUS, now)
        if prompts and self._report.winner is None:
            keys = banners.key_hints(prompts.keys, banners.footer_verbs(report.options))
            hud.show(banners.paint_footer, layout.footer, keys)

    def _paint_table(self, hud: Hud, area: Rect, rows: tuple[table.Row, ...], now: float) -> None:
        if now < max(self._destroyed) + ROW_FLASH_SECONDS:
            ages = ((r.seat, (now - self._destroyed[r.seat]) / ROW_FLASH_SECONDS) for r in rows)
            flashes = tuple((seat, 1 - age if 0 <= age < 1 else 0) for seat, age in ages)
            hud.show(table.paint_flashes, area, flashes)
        hud.show(table.paint_table, area, rows, self._report.options)

    def _paint_chart(self, hud: Hud, area: Rect, now: float) -> None:
        report, *_, marks = self._shown(now)
        hud.show(chart.paint_surround, area)
        # An even number of pixels each way keeps its squares on whole pixels at every quarter turn.
        left, top, width, height = (2 * round(side / 2) for side in area.scaled(hud.scale))
        self.chart.begin(hud.scale, Rect(hud.area.left + left, hud.area.top + top, width, height))
        viewpoint = self._stage.viewpoint(now)
        chart.paint_chart(self.chart, report, marks, viewpoint, self._player.settings.north_up)

    def _paint_radar(self, hud: Hud, apex: Point, radius: float, now: float) -> None:
        report = self._report
        poses = self._stage.poses(now)
        viewpoint = self._stage.viewpoint(now)
        has_cut = now >= self._destroyed[report.seat] + timing.WHITE_PEAK
        fell_at = self._fell_at if has_cut else None
        hud.show(radar.paint_dial, apex, radius)
        radar.show_ground(hud, apex, radius, report.arena, report.box, viewpoint)
        hud.show(
            radar.paint_radar, apex, report, poses, viewpoint, fell_at, self._one_short, radius
        )
        hud.show(radar.paint_you, apex, report.seat)
        if self._box_seen and (report.is_in_box or not report.box_on_radar):
            hud.show(
                radar.paint_box_pointer, apex, self._box_seen, viewpoint, report.is_in_box, radius
            )

    def _paint_advice(self, hud: Hud, layout: Layout, prompts: ControlHints, now: float) -> None:
        """One card at a time, and the most urgent."""
        shown, keys, view = self._shown(now), prompts.keys, layout.view
        report, status, peril = shown.report, prompts.status, self._peril(shown.report, prompts)
        advice = self._advice(shown.advised, self._player.settings.tips, layout)
        hud.show(gauges.paint_sights, view)
        if peril.steps:
            hud.show(perils.paint_steps, (view.centre[0], view.bottom), (128, 34), peril.steps)
        if prompts.countdown:
            hud.show(banners.paint_count, view.centre, prompts.countdown)
        if peril.lines:
            hud.show(perils.paint_warning, view, banners.CARD_TOP, peril, self._names, LARGE)
        elif report.under_gem and report.turn > 1:
            height, turns = self._stage.gem_height(now), turns_until_reach(report.turn)
            note = status.words if status else advice or ""
            hud.show(gauges.paint_gem_instrument, view, height, turns, keys[Action.WAIT], note)
        elif status and not prompts.countdown:
            hud.show(banners.paint_status, view, status, report.seat)
        elif report.turn == 1 or (self._briefing and self._briefing.verbs):
            instrument = "chart" if self.has_chart else "radar"
            hud.show(banners.paint_opening, view, keys, report.options, instrument)
        elif advice:
            hud.show(banners.paint_advice, view, advice, report.options.has_gem)
        if prompts.buttons is not None:
            hud.show(gauges.paint_buttons, layout, prompts.buttons, report.options.actions)

    def _peril(self, report: Report, prompts: ControlHints) -> perils.Peril:
        """It names keys only on `easy`, in a lesson, or if an option asks for them."""
        settings, options = self._player.settings, report.options
        is_lesson = settings.tips and self._warnings <= LESSONS
        is_told = is_lesson or settings.name_the_key or options.difficulty == "easy"
        if self._peril_for != (basis := (report, is_told, prompts.keys, prompts.status)):
            self._peril_for = basis
            self._last_peril = peril = perils.peril_in(report, prompts.keys if is_told else ())
            if prompts.status:
                self._last_peril = peril._replace(note=prompts.status.words)
            elif is_lesson and not (peril.note or options.is_live or options.is_tactics):
                self._last_peril = peril._replace(note="It can fire after your next move")
        return self._last_peril

    def _advice(self, report: Report, tips: bool, layout: Layout) -> str | None:
        if self._advice_for != (basis := (id(report), tips, layout)):
            self._advice_for = basis
            self._words = banners.advice_for(
                report, tips, self._half_view(layout), bool(self._box_seen), self.has_chart
            )
        return self._words

    def _half_view(self, layout: Layout) -> float:
        """In degrees, from straight ahead to a gauge."""
        view = layout.view
        across = self._stage.camera.lens(view.width / view.height).half_extent[0]
        return math.degrees(math.atan(across * (1 - 2 * layout.rounds_gauge.right / view.width)))


def paint_console_rim(canvas: Canvas, console: Rect) -> None:
    """The console's face is the frame's own background, which costs nothing to draw."""
    glow = Rect(console.left, console.top, console.width, 12)
    canvas.box(glow, NEON.faded(0.2), foot=NIGHT.faded(0))
    canvas.box(glow._replace(height=1.5), NEON.dimmed(0.75))
