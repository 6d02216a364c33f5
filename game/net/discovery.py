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
MOST_TRIED = 16  # of one host's addresses
SECONDS_TO_ANSWER = 0.7
SECONDS_TO_LIVE = 4  # of an announcement, after which whoever is looking asks again
SECONDS_SILENT = 3  # more, after which a host leaves the list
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
    protocol: int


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
            host_ttl=SECONDS_TO_LIVE,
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
    clock = asyncio.get_running_loop().time
    names: set[str] = set()
    heard: dict[str, tuple[float, Listed]] = {}  # by name, with when it was last
    answering: dict[str, str] = {}  # by name: the one of its addresses that answered

    def note(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            names.discard(name)
            heard.pop(name, None)
            answering.pop(name, None)
        elif len(names) < MOST_LISTED:
            names.add(name)

    async def look_up(name: str) -> None:
        with suppress(Error):  # a name that is not well formed
            info = AsyncServiceInfo(service, name)
            if await info.async_request(zeroconf.zeroconf, 500) and info.port:
                hosts = worth_trying(info.parsed_addresses())
                if len(hosts) > 1 and answering.get(name) not in hosts:
                    answering[name] = await first_to_answer(hosts, info.port)
                if hosts and name in names:
                    host = answering[name] if answering.get(name) in hosts else hosts[0]
                    heard[name] = clock(), listing_of(info, written(host, info.port))

    async with AsyncZeroconf() as zeroconf, AsyncServiceBrowser(zeroconf.zeroconf, service, [note]):
        while True:
            await asyncio.gather(*map(look_up, names))
            show(sorted(each for when, each in heard.values() if clock() < when + SECONDS_SILENT))
            await asyncio.sleep(0.5)


def worth_trying(hosts: list[str]) -> list[str]:
    """Those on this machine's networks first. One of its own is tried only if all of them are."""
    own = own_networks()
    found = [ipaddress.ip_address(host) for host in hosts[:MOST_TRIED]]
    others = [each for each in found if each not in [network.ip for network in own]]
    ranked = sorted(others, key=lambda each: not any(each in network.network for network in own))
    return list(map(str, ranked or [network.ip for network in own if network.ip in found]))


async def first_to_answer(hosts: list[str], port: int) -> str:
    """The first in their order that takes a connection, or ""."""

    async def knock(host: str) -> str:
        with suppress(OSError):
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                (await asyncio.open_connection(host, port))[1].close()
                return host
        return ""

    return next(filter(None, await asyncio.gather(*map(knock, hosts))), "")


def listing_of(info: AsyncServiceInfo, address: str) -> Listed:
    told = {key: plain(value or "")[:80] for key, value in info.decoded_properties.items()}
    notice = Notice(
        told.get("name") or "A game",
        told.get("about", ""),
        told.get("password") == "1",
        told.get("state") == "started",
    )
    protocol = told.get("protocol", "")
    return Listed(notice, address, int(protocol) if protocol.isdecimal() else 0)
