"""Announces and finds games on the local network, by multicast DNS."""

import asyncio
import ipaddress
import secrets
from collections.abc import Callable
from contextlib import suppress

from zeroconf import Error, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from game.common.network import Listed
from game.common.text import plain
from game.wars.network.addresses import own_networks, written
from game.wars.network.messages import PROTOCOL
from game.wars.network.table import Table

SERVICE = "_mazewars._tcp.local."
MOST_LISTED = 50
NO_NETWORK = (OSError, RuntimeError, Error)


async def announce(table: Table, addresses: list[str], port: int) -> None:
    """Runs until it is cancelled. Where there is no multicast, a typed address still works."""
    label = secrets.token_hex(6)  # people's names may be alike, or too long for DNS

    def info() -> AsyncServiceInfo:
        properties = {
            "protocol": str(PROTOCOL),
            "name": table.name,
            "about": table.about,
            "password": str(int(bool(table.offer.password))),
            "state": "started" if table.is_playing else "open",
        }
        name, server = f"{label}.{SERVICE}", f"{label}.local."
        return AsyncServiceInfo(
            SERVICE, name, port, 0, 0, properties, server, parsed_addresses=addresses
        )

    with suppress(*NO_NETWORK):
        async with AsyncZeroconf() as zeroconf:
            await zeroconf.async_register_service(shown := info(), cooperating_responders=True)
            while True:
                await asyncio.sleep(1)
                if (latest := info()).text != shown.text:
                    await zeroconf.async_update_service(shown := latest)


async def browse(show: Callable[[list[Listed]], object]) -> None:
    """Calls `show` with the games, twice a second, until it is cancelled."""
    names: set[str] = set()

    def note(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            names.discard(name)
        elif len(names) < MOST_LISTED:
            names.add(name)

    async def look_up(name: str) -> Listed | None:
        with suppress(Error):  # a name that is not well formed
            info = AsyncServiceInfo(SERVICE, name)
            return listing_of(info) if await info.async_request(zeroconf.zeroconf, 500) else None
        return None

    async with AsyncZeroconf() as zeroconf, AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, [note]):
        while True:
            show(sorted(filter(None, await asyncio.gather(*map(look_up, names)))))
            await asyncio.sleep(0.5)


def listing_of(info: AsyncServiceInfo) -> Listed | None:
    told = {key: plain(value or "")[:80] for key, value in info.decoded_properties.items()}
    networks, hosts = [each.network for each in own_networks()], info.parsed_addresses()
    near = (h for h in hosts if any(ipaddress.ip_address(h) in network for network in networks))
    if not (hosts and info.port):
        return None
    problem = "already started" * (told.get("state") == "started")
    return Listed(
        told.get("name") or "A game",
        written(next(near, hosts[0]), info.port),
        told.get("about", ""),
        told.get("password") == "1",
        problem if told.get("protocol") == str(PROTOCOL) else "another version",
    )
