"""Guests that each move on every turn, at a random moment in it.

    python -m benchmarks.network.crowd ADDRESS GUESTS SECONDS

It prints a line once play has begun, and at the end the most bytes a second that any was sent.
"""

import asyncio
import json
import random
import sys
from contextlib import suppress

from websockets.asyncio.client import connect

ACTIONS = ["forward"] * 5 + ["left", "right", "fire"]
FRAME_HEADER = 4


async def guest(address: str, number: int, seconds: float) -> float:
    dice, received = random.Random(number), 0

    async def answer(turn: int) -> None:
        await asyncio.sleep(dice.uniform(0, 0.17))
        await host.send(json.dumps({"type": "move", "turn": turn, "action": dice.choice(ACTIONS)}))

    async with connect(f"ws://{address}", proxy=None, max_queue=None) as host:
        await host.send(json.dumps({"type": "join", "protocol": 1}))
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


async def main(address: str, guests: str, seconds: str) -> None:
    print(
        max(await asyncio.gather(*(guest(address, n, float(seconds)) for n in range(int(guests)))))
    )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
