"""A warning: what may strike your square, from which side, and which steps lead out of it."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.hud.canvas import Canvas, Font
from engine.rect import Point, Rect
from game.common import widgets
from game.common.widgets import (
    ARROW,
    CHEVRON,
    LABEL,
    NIGHT,
    QUIET,
    SMALL,
    STRONG,
    TEXT,
    Hint,
    plate,
)
from game.wars.client import colours
from game.wars.client.hud import damage, icons
from game.wars.client.hud.log import FROM, Line, line_width, threat_text, write_line
from game.wars.client.words import counted
from game.wars.knowledge.escapes import Answer, danger_in, escape_from
from game.wars.knowledge.report import Report, Threat
from game.wars.rules.snapshot import beyond
from game.wars.rules.terms import AHEAD, BEHIND, STEPS, TO_RIGHT, Action, Cause, turns_until_reach

_WILL = {Cause.BOLT: "fire", Cause.RAM: "ram you", Cause.BEAM: "fire its beam"}
_UNDERFOOT = {
    Cause.DRUM: "A drum next to you is about to burst",
    Cause.VENT: "The vent under you is about to blow",
    Cause.EDGE: "The edge is closing in on this square",
    Cause.ARRIVAL: "A ship is about to land on this square",
}
MOST_LINES = 3
SIGN = (88, 28)
REAR_MARKS = 72  # from the middle, which is clear of the sign for a step back


class Step(NamedTuple):
    bearing: int
    is_clear: bool
    key: str  # or "" if it is not to be named


class Peril(NamedTuple):
    lines: tuple[Line, ...]  # none if your own square is safe
    answer: tuple[Hint, ...]
    note: str
    steps: tuple[Step, ...]


def peril_in(report: Report, keys: tuple[str, ...]) -> Peril:
    """`keys` is by action, or empty if none is to be named."""
    you, lines = report.you, lines_for(report)
    struck = {each.place for each in danger_in(report)} | set(report.live_mines)
    steps = tuple(
        Step(
            bearing,
            beyond(you.place, you.facing + bearing) not in struck,
            keys[step] if keys else "",
        )
        for step, bearing in STEPS.items()
        if step in report.options.actions and step not in report.refused and report.is_free(bearing)
    )
    answer = (
        (tip_for if report.options.is_tactics else answers_to)(report, keys)
        if keys and lines
        else ()
    )
    if report.options.is_tactics and not any(step.is_clear for step in steps):
        answer = answer[1:]  # without the advice to leave
    note = ""
    if lines and report.under_gem:
        turns = turns_until_reach(report.turn)
        note = "The gem is in reach" + (f" in {counted(turns, 'turn')}" if turns else "")
    elif lines and report.options.is_tactics:
        note = ". ".join(islice(_remarks(report, steps), 2))  # no more fit a quarter of the screen
    return Peril(lines, answer, note, tuple(each for each in steps if lines or not each.is_clear))


def _remarks(report: Report, steps: tuple[Step, ...]) -> Iterator[str]:
    ahead = beyond(report.you.place, report.you.facing)
    for racer in () if report.options.rule_set.is_stage else report.racers:  # whose roster has it
        if racer and (racer.x, racer.y) == ahead:  # the card hides its lamps
            yield f"The one ahead has {racer.shield} shield"
    if not any(step.is_clear for step in steps):
        yield "No step is clear"
        if Action.PARRY not in report.refused and _gets_past_a_parry(report):
            yield "A parry will not stop this"
        elif Action.PARRY not in report.refused and report.threats:
            yield "One parry stops them all" if len(report.threats) > 1 else "A parry would stop it"


def _gets_past_a_parry(report: Report) -> bool:
    hulls = report.options.seat_hulls
    causes = {*report.dangers_at(report.you.place), *(hulls[t.seat].attack for t in report.threats)}
    return not causes.issubset(hulls[report.seat].sends_back)


def lines_for(report: Report) -> tuple[Line, ...]:
    options, causes = report.options, report.dangers_at(report.you.place)
    lines: list[Line] = []
    for threat in report.threats:
        attack = options.seat_hulls[threat.seat].attack
        if not options.is_tactics:
            lines.append(
                (threat.seat, threat_text(threat).replace("has you", "has you in its aim"))
            )
        elif threat.seat in options.players:
            lines.append((threat.seat, f"has you {FROM[threat.bearing]}"))
        elif attack is Cause.SHELL:
            lines.append((threat.seat, "will shell this square"))
        else:
            lines.append((threat.seat, f"will {_WILL[attack]} {FROM[threat.bearing]}"))
    lines += ((words,) for cause, words in _UNDERFOOT.items() if cause in causes)
    if causes and not lines:
        lines.append(("You are in a locked row, and your cover may go",))
    return tuple(lines[:MOST_LINES]) if report.you.shield else ()


def tip_for(report: Report, keys: tuple[str, ...]) -> tuple[Hint, ...]:
    """The kinds of answer that there are in tactics, and not which is best."""
    leave = "Leave the red squares"
    if _can_destroy_it_first(report):
        return ((), f"{leave}, or"), ((keys[Action.FIRE],), "destroy it before it fires")
    if Action.PARRY in report.refused or not report.threats or _gets_past_a_parry(report):
        return (((), leave),)
    return ((), f"{leave}, or"), ((keys[Action.PARRY],), "parry to send it back")


def _can_destroy_it_first(report: Report) -> bool:
    """Whether the only danger is a ship ahead that one plain bolt would destroy."""
    you, hulls = report.you, report.options.seat_hulls
    if len(report.threats) != 1 or len(report.dangers_at(you.place)) != 1 or you.hot:
        return False
    seat, _, distance, _ = report.threats[0]
    foe = report.racers[seat]
    return bool(
        foe
        and seat in report.options.ships
        and (foe.x, foe.y, foe.shield) == (*beyond(you.place, you.facing, distance), 1)
        and hulls[seat].attack in (Cause.BOLT, Cause.RAM)  # so nothing stands between
        and distance <= hulls[report.seat].reach
        and not (hulls[seat].is_armoured or hulls[seat].is_boss)
    )


def answers_to(report: Report, keys: tuple[str, ...]) -> tuple[Hint, ...]:
    """What you can do about the racers that have you. `keys` is by action."""
    answer, action = escape_from(report)
    if answer is Answer.NONE and action is Action.WAIT:
        return (((), "No way out. If it destroys you, you come back at once"),)
    words = {
        Answer.TAKE: "Take the gem, and win",
        Answer.STEP: "Step forward" if action is Action.FORWARD else "Step back",
        Answer.SHOOT: "Fire: you will win this duel",
        Answer.TURN_AND_STEP: "Turn, take a hit, and step forward",
        Answer.NONE: "No way out. Go down fighting",
    }
    return (((keys[action],), words[answer]),)


def paint_warning(
    canvas: Canvas, view: Rect, top: float, peril: Peril, names: tuple[str, ...], font: Font
) -> None:
    """At the top, since the floor shows the danger."""
    lines, answer, note, _ = peril
    widths = [line_width(canvas, line, names, font) for line in lines]
    width = max(*widths, widgets.hints_width(canvas, answer), canvas.width_of(note, SMALL))
    x, pitch = view.centre[0], 1.36 * font.size
    height = pitch * len(lines) + 26 * (bool(answer) + bool(note)) + font.size / 2
    plate(
        canvas, Rect(x - width / 2 - font.size, top, width + 2 * font.size, height), colours.DANGER
    )
    y = top + font.size / 4
    for line, own_width in zip(lines, widths, strict=True):
        write_line(canvas, line, names, (x - own_width / 2, y + pitch / 2), font, TEXT)
        y += pitch
    widgets.hints(canvas, answer, (x, y + 12), align=0.5)
    canvas.text(note, (x, y + 12 + 26 * bool(answer)), SMALL, QUIET, align=0.5)


def paint_edges(
    canvas: Canvas, view: Rect, threats: tuple[Threat, ...], side: Point, foot: Point
) -> None:
    """Each threat that is not ahead glows at its edge of the view, with its mark.

    `side` is where the left one's mark goes, and `foot` is where your own ship is.
    """
    for seat, bearing, *_ in threats:
        if bearing == AHEAD:
            continue
        damage.paint_glare(canvas, view, bearing, 0.75, depth=view.height / 6)
        if bearing == BEHIND:  # on both sides, so that it is not taken for either
            marks = [(foot[0] + east * REAR_MARKS, foot[1] - 17) for east in (-1, 1)]
        else:
            east = 1 if bearing == TO_RIGHT else -1
            x, y = view.centre[0] + east * (view.centre[0] - side[0]), side[1]
            canvas.icon(CHEVRON, (x + 22 * east, y), 38, colours.DANGER, east * math.pi / 2)
            marks = [(x, y)]
        for mark in marks:
            canvas.disc(mark, 14, colours.DANGER)
            canvas.disc(mark, 12, NIGHT)
            canvas.icon(icons.MARKS[seat], mark, 15, colours.RACERS[seat])


def paint_steps(canvas: Canvas, foot: Point, spread: Point, steps: tuple[Step, ...]) -> None:
    """Round your own ship, since the view cannot show the floor beside or behind you."""
    taken = SIGN[0] / 2
    for bearing, is_clear, key in sorted(steps):
        angle = bearing * math.pi / 2
        x = foot[0] + spread[0] * math.sin(angle)
        y = foot[1] - 18 - spread[1] * (1 + math.cos(angle))
        key = widgets.fitted(canvas, key, SMALL, 60) if is_clear else ""
        more = widgets.keycap_width(canvas, key) + 6 if key else 0
        area = Rect.around((x + more / 2 * math.sin(angle), y), SIGN[0] + more, SIGN[1])
        if bearing == AHEAD:
            taken = area.width / 2
        elif bearing % 2 and spread[0] > SIGN[0]:  # named, or it might be taken for a turn
            canvas.text("SIDESTEP", (area.centre[0], y - 24), LABEL, TEXT, align=0.5)
        elif bearing % 2:  # beside the sign ahead, which is drawn first
            start = foot[0] + (taken + 4) * math.sin(angle)
            canvas.text("STEP", (start, y - 24), LABEL, TEXT, align=bearing != TO_RIGHT)
        if is_clear:
            canvas.box(area, colours.CLEAR, radius=13)
        else:
            canvas.box(area, NIGHT.toward(colours.DANGER, 0.25), radius=13)
            canvas.box(area, colours.DANGER, radius=13, outline=1.4)
        ink = NIGHT if is_clear else colours.DANGER.toward(TEXT, 0.35)
        canvas.icon(ARROW, (area.left + 16, y), 14, ink, angle)
        canvas.text("clear" if is_clear else "unsafe", (area.left + 54, y), STRONG, ink, align=0.5)
        if key:
            widgets.keycap(canvas, key, (area.left + 85, y), NIGHT)
