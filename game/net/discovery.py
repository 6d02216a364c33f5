"""Announces and finds games on the local network, by multicast DNS."""

import asyncio
import ipaddress
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from zeroconf import Error, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from game.common.text import plain
from game.net.addresses import own_networks, written
from game.net.handshake import PROTOCOL

MOST_LISTED = 50
NO_NETWORK = (OSError, RuntimeError, Error)


class Notice(NamedTuple):
    """What a host says of its game."""

    name: str
    about: str
    has_password: bool
    has_started: bool


class Listed(NamedTuple):
    notice: Notice
    address: str
    is_this_version: bool


async def announce(
    service: str, notice: Callable[[], Notice], addresses: list[str], port: int
) -> None:
    """Runs until it is cancelled. Where there is no multicast, a typed address still works."""
    label = secrets.token_hex(6)  # people's names may be alike, or too long for DNS

    def info() -> AsyncServiceInfo:
        name, about, has_password, has_started = notice()
        properties = {
            "protocol": str(PROTOCOL),
            "name": name,
            "about": about,
            "password": str(int(has_password)),
            "state": "started" if has_started else "open",
        }
        return AsyncServiceInfo(
            service,
            f"{label}.{service}",
            port,
            0,
            0,
            properties,
            f"{label}.local.",
            parsed_addresses=addresses,
        )

    with suppress(*NO_NETWORK):
        async with AsyncZeroconf() as zeroconf:
            await zeroconf.async_register_service(shown := info(), cooperating_responders=True)
            while True:
                await asyncio.sleep(1)
                if (latest := info()).text != shown.text:
                    await zeroconf.async_update_service(shown := latest)


async def browse(service: str, show: Callable[[list[Listed]], object]) -> None:
    """Calls `show` with the games, twice a second, until it is cancelled."""
    names: set[str] = set()

    def note(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            names.discard(name)
        elif len(names) < MOST_LISTED:
            names.add(name)

    async def look_up(name: str) -> Listed | None:
        with suppress(Error):  # a name that is not well formed
            info = AsyncServiceInfo(service, name)
            return listing_of(info) if await info.async_request(zeroconf.zeroconf, 500) else None
        return None

    async with AsyncZeroconf() as zeroconf, AsyncServiceBrowser(zeroconf.zeroconf, service, [note]):
        while True:
            show(sorted(filter(None, await asyncio.gather(*map(look_up, names)))))
            await asyncio.sleep(0.5)


def listing_of(info: AsyncServiceInfo) -> Listed | None:
    told = {key: plain(value or "")[:80] for key, value in info.decoded_properties.items()}
    networks = [each.network for each in own_networks()]
    hosts = info.parsed_addresses()
    near = (h for h in hosts if any(ipaddress.ip_address(h) in network for network in networks))
    if not (hosts and info.port):
        return None
    notice = Notice(
        told.get("name") or "A game",
        told.get("about", ""),
        told.get("password") == "1",
        told.get("state") == "started",
    )
    address = written(next(near, hosts[0]), info.port)
    return Listed(notice, address, told.get("protocol") == str(PROTOCOL))
