"""Guests that each move on every turn, at a random moment in it, and watchers of them.

    python -m benchmarks.network.crowd ADDRESS GUESTS SECONDS [WATCHERS]

It prints a line once play has begun, and at the end the most bytes a second that any was sent:
any watcher, if there are some.
"""

import asyncio
import json
import random
import sys
from contextlib import suppress

from websockets.asyncio.client import connect

ACTIONS = ["forward"] * 5 + ["left", "right", "fire"]
FRAME_HEADER = 4
JOIN = {"type": "join", "protocol": 1, "styles": ["classic", "tactics"]}


async def guest(address: str, number: int, seconds: float) -> float:
    dice, received = random.Random(number), 0

    async def answer(turn: int) -> None:
        await asyncio.sleep(dice.uniform(0, 0.17))
        await host.send(json.dumps({"type": "move", "turn": turn, "action": dice.choice(ACTIONS)}))

    async with connect(f"ws://{address}", proxy=None, max_queue=None) as host:
        await host.send(json.dumps(JOIN))
        while "your_move" not in await host.recv():
            pass
        if not number:
            print(flush=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                async for text in host:
                    received += len(text) + FRAME_HEADER
                    if text.startswith('{"type":"your_move"'):
                        answering = asyncio.create_task(answer(json.loads(text)["turn"]))
        answering.cancel()
    return received / seconds


async def watcher(address: str, number: int, seconds: float) -> float:
    """It follows another racer every five seconds."""
    received = 0
    async with connect(f"ws://{address}", proxy=None, max_queue=None) as host:
        await host.send(json.dumps(JOIN | {"watch": True, "plays": False}))
        while '"watching"' not in await host.recv():
            pass
        for seat in range(number, number + int(seconds // 5)):
            await host.send(json.dumps({"type": "follow", "seat": seat % 8}))
            with suppress(TimeoutError):
                async with asyncio.timeout(5):
                    async for text in host:
                        received += len(text) + FRAME_HEADER
    return received / (seconds // 5 * 5)


async def main(address: str, guests: str, seconds: str, watchers: str = "0") -> None:
    flying = [guest(address, n, float(seconds)) for n in range(int(guests))]
    watching = [watcher(address, n, float(seconds)) for n in range(int(watchers))]
    rates = await asyncio.gather(*watching, *flying)
    print(max(rates[: len(watching) or None]))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
