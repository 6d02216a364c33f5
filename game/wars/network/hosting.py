"""Runs a table behind its door: keeps its clock, announces it, and closes it in good order."""

import asyncio
import socket
from collections.abc import Callable

from game.wars.network.addresses import reachable_at
from game.wars.network.server import Door
from game.wars.network.table import Table

LONGEST_SLEEP = 0.05
SECONDS_WITHOUT_GUESTS = 60
SECONDS_FOR_THE_RESULT = 2  # for a guest that dropped at the end to come back for it


async def host(table: Table, listening: socket.socket, is_done: Callable[[float], bool]) -> None:
    """Runs until `is_done(now)`, or until it is cancelled."""
    door, clock, announcing = Door(table), asyncio.get_running_loop().time, None
    async with door.serve(listening):
        try:
            if addresses := reachable_at(listening):
                announcing = asyncio.create_task(_announce(table, addresses, listening))
            while not is_done(clock()):
                table.update(clock())
                due = table.contest.next_due - clock() if table.contest and table.is_playing else 1
                await asyncio.sleep(min(due, LONGEST_SLEEP))
        finally:
            table.end()
            door.close()
            if announcing:
                announcing.cancel()
                await asyncio.wait([announcing])


async def host_one_game(table: Table, listening: socket.socket) -> None:
    """Starts once the guests' seats are full."""
    deserted_at = ended_at = None

    def is_done(now: float) -> bool:
        nonlocal deserted_at, ended_at
        if not (table.contest or table.free_seats):
            table.start(now)
        links = [guest.link for guest in table.guests]
        deserted_at = (deserted_at or now) if table.contest and not any(links) else None
        if table.ending:
            ended_at = ended_at or now
            return all(links) or now - ended_at >= SECONDS_FOR_THE_RESULT
        return bool(deserted_at and now - deserted_at >= SECONDS_WITHOUT_GUESTS)

    await host(table, listening, is_done)


async def _announce(table: Table, addresses: list[str], listening: socket.socket) -> None:
    from game.wars.network.discovery import announce  # which takes too long to load for a frame

    await announce(table, addresses, listening.getsockname()[1])
