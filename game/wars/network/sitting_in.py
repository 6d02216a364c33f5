"""A bot's file as a guest at someone else's game."""

import asyncio
from collections.abc import Callable
from typing import cast

import msgspec

from game.common.bot_file import BotFile
from game.common.errors import RefusedError
from game.common.network import Joining
from game.wars.botfiles.process import BotProcess
from game.wars.network import messages
from game.wars.network.client import Client, Cut
from game.wars.network.server import HOST_LEFT

MOST_UNREAD = 200  # messages


async def sit_in(
    joining: Joining,
    file: BotFile,
    on_fault: Callable[[str], object],
    hear: Callable[[messages.FromHost | Cut], object],
) -> None:
    """Plays every game until the host leaves. It raises RefusedError if that is in mid-game."""
    inbox: asyncio.Queue[messages.FromHost | Cut] = asyncio.Queue(MOST_UNREAD)
    bot, is_in_play, latest_turn = BotProcess(file, on_fault), False, 0

    async def receive(message: messages.FromHost | Cut) -> None:
        nonlocal is_in_play, latest_turn
        hear(message)
        if isinstance(message, messages.YourMove):
            latest_turn = message.turn
        if isinstance(message, messages.YourMove) or (
            isinstance(message, messages.Start) and not is_in_play
        ):
            await inbox.put(message)  # a start that only follows a drop keeps the same bot
        if isinstance(message, messages.Start | messages.End):
            is_in_play = isinstance(message, messages.Start)

    async def think() -> None:
        while message := await inbox.get():
            if isinstance(message, messages.Start):
                await asyncio.to_thread(bot.begin, msgspec.to_builtins(message), None)
            elif isinstance(message, messages.YourMove) and message.turn == latest_turn:
                action = await asyncio.to_thread(bot.act, message.seen, message.turn)
                client.send(
                    messages.Move(message.turn, cast(messages.ActionName, action.name.lower()))
                )

    client, thinking = Client(joining, receive), asyncio.create_task(think())
    try:
        await client.run()
    except RefusedError as error:
        if is_in_play or str(error) != HOST_LEFT:
            raise
    finally:
        thinking.cancel()
