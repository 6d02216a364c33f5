"""The log: what to say about a turn, and how it is set."""

from collections.abc import Sequence
from typing import NamedTuple

from engine import Colour
from engine.hud.canvas import Canvas, Font
from engine.rect import Point, Rect
from game.common.runs.rules import TURNS
from game.common.widgets import BODY, LABEL, QUIET, STRONG, TEXT
from game.wars.client import colours
from game.wars.client.hud.icons import MARKS
from game.wars.knowledge.report import Report, Threat, bearing_of_shooter
from game.wars.rules.events import Event
from game.wars.rules.hulls import GEAR_NAMES
from game.wars.rules.terms import AHEAD, FACING_NAMES, NOBODY, Cause, Kind

# Words, and seats, which stand for that racer's mark and name.
Line = tuple[str | int, ...]

ROWS = 5
ROW_HEIGHT = 23
FROM = ("from ahead", "from the right", "from behind", "from the left")
HAZARDS = {Cause.VENT: "A vent", Cause.EDGE: "The edge", Cause.ARRIVAL: "A landing"}
DIMS_OVER = 12  # turns
# A seek and a resumed game show this many turns again, and so have the log that playing gives.
REMEMBERED_TURNS = TURNS.lead_in


class Entry(NamedTuple):
    line: Line
    turn: int
    is_warning: bool = False


def followed_by(entries: Sequence[Entry], report: Report) -> tuple[Entry, ...]:
    """A warning goes once it is over, or the log would send you the wrong way."""
    news = [
        Entry(line, report.turn) for event in report.events if (line := line_for(event, report))
    ]
    threats = report.threats if report.options.people and not report.options.is_tactics else ()
    warnings = [Entry((threat.seat, threat_text(threat)), report.turn, True) for threat in threats]
    kept = (e for e in entries if not e.is_warning and report.turn - e.turn < REMEMBERED_TURNS)
    return (*kept, *news, *warnings)[-ROWS:]


def threat_text(threat: Threat) -> str:
    if threat.bearing == AHEAD:
        return f"has you, {threat.range} ahead"
    return f"has you {FROM[threat.bearing]}"


def line_for(event: Event, report: Report) -> Line | None:
    you = report.seat if report.options.people else NOBODY  # one who only watches is no racer
    yours = event.seat == you != NOBODY
    victim = event.victim
    who = "You" if yours else event.seat
    verb = "destroyed" if event.kind is Kind.KILL else "hit"
    if event.kind is Kind.PLUNDER and victim is not None:
        return (who, "stole a gem from", "you" if victim == you else victim)
    if report.options.is_tactics and (line := _of_tactics(event, report, you)):
        return line
    if victim == you:
        bearing = bearing_of_shooter(event.facing, report.listener.facing)
        return (who, f"{verb} you {FROM[bearing]}")
    if victim is not None and yours:
        return (f"You {verb}", victim, f", {event.range} ahead")
    if victim is not None and event.kind is Kind.KILL:
        return (who, verb, victim)
    if event.kind is Kind.GEM:
        return (who, f"took gem {report.totals()[event.seat]} of {report.options.to}")
    if event.kind is Kind.WIN:
        if len(side := report.options.sides[event.seat]) > 1:
            return ("Your team wins",) if you in side else (event.seat, "wins for the team")
        return ("You win",) if yours else (who, "wins")
    if yours and event.kind is Kind.BUMP:
        return ("Your way is blocked",)
    if yours and event.kind is Kind.EMPTY:
        return ("No rounds left. Find a green crate",)
    if yours and event.kind is Kind.ROUNDS:
        return ("Your rounds were already full" if event.no_room else "You picked up rounds",)
    if yours and event.kind is Kind.SHIELD:
        return ("Your shield was already full" if event.no_room else "Your shield is restored",)
    return None


def _of_tactics(event: Event, report: Report, you: int) -> Line | None:
    is_yours = event.seat == you != NOBODY
    if event.kind is Kind.GLANCE:
        return ("A bolt glanced off", "you" if is_yours else event.seat)
    if event.kind is Kind.GEAR and is_yours:
        return (f"You picked up a {GEAR_NAMES[report.you.gear] or 'gear'}",)
    if event.kind is Kind.SHIELD and is_yours:
        return ("You took a red crate",)
    if event.kind is Kind.ARRIVE:
        return (f"A new {report.options.seat_hulls[event.seat].name} has landed",)
    if event.kind is Kind.REEL:
        return (event.seat, "changes its attack")
    if event.kind is Kind.STUN:
        return (event.seat, "is stunned")
    if event.kind in (Kind.GEM, Kind.WIN) and report.options.rule_set.is_stage:
        return {Kind.GEM: ("You took the gem",), Kind.WIN: ("The fight is over",)}[event.kind]
    if event.victim is None or event.by is None:
        return None
    verb = "destroyed" if event.kind is Kind.KILL else "hit"
    victim = "you" if event.victim == you else event.victim
    if event.by in HAZARDS:
        return (f"{HAZARDS[event.by]} {verb}", victim)
    if event.seat == NOBODY:  # a drum that one of those has burst
        return (f"A {event.by} {verb}", victim)
    whose: Line = ("Your",) if is_yours else (event.seat, "’s")
    return (*whose, f"{event.by} {verb}", victim)


def dimmed(entries: Sequence[Entry], turn: int) -> tuple[tuple[Line, float], ...]:
    """In three steps, so that the log is not painted again on every turn."""
    ages = (min((turn - entry.turn) * 3 // DIMS_OVER, 3) for entry in entries)
    return tuple((entry.line, 1 - 0.2 * age) for entry, age in zip(entries, ages, strict=True))


def paint_turn(canvas: Canvas, area: Rect, turn: int, facing: int | None) -> None:
    canvas.text(f"TURN {turn}", (area.left, area.top + 13), LABEL, QUIET)
    if facing is not None:
        words = f"FACING {FACING_NAMES[facing].upper()}"
        canvas.text(words, (area.right, area.top + 13), LABEL, QUIET, align=1)


def paint_log(
    canvas: Canvas, area: Rect, lines: tuple[tuple[Line, float], ...], names: tuple[str, ...]
) -> None:
    """Lines come with their opacity, the newest last. A wrapped one shows whole or not at all."""
    rows: list[tuple[Line, float]] = []
    for line, opacity in reversed(lines):
        parts = wrapped(canvas, line, names, area.width)
        if len(rows) + len(parts) > ROWS:
            break
        rows[:0] = ((part, opacity) for part in parts)
    for index, (row, opacity) in enumerate(rows):
        at = (area.left, area.top + 39 + index * ROW_HEIGHT)
        write_line(canvas, row, names, at, BODY, TEXT.faded(opacity))


def wrapped(canvas: Canvas, line: Line, names: Sequence[str], width: float) -> list[Line]:
    """One row, or two if it is too wide, broken between sentences or before its last words."""
    *head, tail = line
    if line_width(canvas, line, names, BODY) <= width:
        return [line]
    if isinstance(tail, int) or (". " not in tail and " from " not in tail):
        return [tuple(head), ("  ", tail)] if head else [line]
    if ". " in tail:
        first, second = tail.split(". ")
        return [(*head, f"{first}."), (f"    {second}",)]
    first, joint, second = tail.rpartition(" from ")
    return [(*head, first), (f"   {joint}{second}",)]


def write_line(
    canvas: Canvas, line: Line, names: Sequence[str], at: Point, font: Font, colour: Colour
) -> None:
    x, y = at
    for part in line:
        if isinstance(part, int):
            own = colours.RACERS[part].faded(colour.alpha)
            canvas.icon(MARKS[part], (x + font.size / 3, y), font.size * 2 / 3, own)
            x = canvas.text(names[part], (x + font.size * 0.88, y), _bold(font), own)
        else:
            left = x - font.size / 4 if part.startswith((",", "’")) else x
            x = canvas.text(part, (left, y), font, colour)
        x += font.size / 4


def line_width(canvas: Canvas, line: Line, names: Sequence[str], font: Font) -> float:
    widths = (
        font.size * 0.88 + canvas.width_of(names[part], _bold(font))
        if isinstance(part, int)
        else canvas.width_of(part, font)
        for part in line
    )
    return sum(widths) + font.size / 4 * (len(line) - 1)


def _bold(font: Font) -> Font:
    return font._replace(weight=STRONG.weight)
