"""Flight school: five rooms that are made by hand, and played as a run."""

from typing import Any

from game.wars.gauntlet.route import Room, Route, Ship, Stage

TITLE = "Flight school"
FACINGS = "^>v<"


def _lesson(goal: str, news: str, drawing: str, ships: list[Ship], **more: Any) -> Stage:
    """In the drawing, two characters make a square. A racer is its seat and its facing."""
    lines = [line.strip() for line in drawing.strip().splitlines()]
    inside = [line[::2] for line in lines]
    found = {mark: (x, y) for y, row in enumerate(inside, 1) for x, mark in enumerate(row, 1)}
    seats = (found[mark] for mark in sorted(filter(str.isdigit, found)))
    places = tuple((x, y, FACINGS.index(lines[y - 1][2 * x - 1])) for x, y in seats)
    wall = "#" * len(inside[0])
    rows = ("".join(mark if mark == "#" else "." for mark in row) for row in (wall, *inside, wall))
    room = Room(
        "The School",
        tuple(f"#{row}#" for row in rows),
        tuple(ships),
        edge_from=99,
        difficulty="easy",
        has_gem="*" in found,
        waiting=len(ships) + 1 - len(places),
        places=places,
        gem=found.get("*"),
        goal=goal,
        **more,
    )
    return Stage((room,), news)


SCHOOL = Route(
    TITLE,
    (
        _lesson(
            "Fly round, and shoot the target",
            "Nothing moves until you do. The chart below shows the whole room.",
            """
            . . . . . 1<.
            . # # # # # .
            . # # # # # #
            . # # # # # #
            0^# # # # # #
            """,
            [Ship("target", 1)],
            parries=False,
            verbs=("move", "turn", "fire"),
        ),
        _lesson(
            "Fire, sidestep its answer, and fire again",
            "A ship locks on you, its row turns red, and it fires after your next move.",
            """
            # # 1v# #
            . . . . .
            . . . . .
            . . . . .
            . . 0^. .
            """,
            [Ship("turret", 2)],
            parries=False,
            verbs=("fire", "sidestep"),
        ),
        _lesson(
            "Fire, parry, and fire again",
            "Your gun is hot for a move after each shot. A parry sends a bolt back to its sender.",
            """
            # # 1v# #
            # # . # #
            # # . # #
            # # . # #
            # # 0^# #
            """,
            [Ship("turret", 3)],
            verbs=("fire", "parry"),
        ),
        _lesson(
            "Take the gem",
            "It bobs, so stand under it until it sinks. A red star shows where a ship will land.",
            """
            . . . . . . .
            . . . * . . .
            . # . . . # .
            . . . . . . .
            . . . . . . .
            . # . . . # .
            . . . . . . .
            . . . 0^. . .
            """,
            [Ship("gunner", 1)],
            arrivals=4,
            verbs=("move", "sidestep", "wait"),
        ),
        _lesson(
            "Turn them on each other",
            "Step between them and on: a locked ship fires whoever is there. Shoot the last.",
            """
            # . . . . . #
            # # . . . # #
            1>. . . . . 2<
            # # . . . # #
            # . . 0^. . #
            """,
            [Ship("turret", 1), Ship("turret", 2)],
            parries=False,
            verbs=("move", "turn", "sidestep", "fire"),
        ),
    ),
)
