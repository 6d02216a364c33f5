"""Addresses, as people type and read them."""

import ipaddress
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import ifaddr

from game.common.errors import RefusedError

PORT = 21974
FAR_AWAY = "198.51.100.1"  # which is kept for examples, and so is on nobody's own network
VIRTUAL = ("docker", "virbr", "br-", "veth", "vEthernet", "vmnet", "vboxnet")  # adapters' names
SECONDS_BETWEEN_LOOKS = 2


def url_of(address: str) -> str:
    """From a name or an IP address, with or without a port, or from a URL."""
    text = address.strip()
    with suppress(ValueError):
        text = f"[{ipaddress.IPv6Address(text)}]"  # so that ::1 is not a host and a port
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        host = ""
    if not host or parts.scheme not in ("ws", "wss") or " " in text or not text.isprintable():
        raise RefusedError(
            f"{address!r} is not an address, such as 192.168.1.5 or den.local:{PORT}"
        )
    if port is None and "://" not in text:
        parts = parts._replace(netloc=f"{parts.netloc.rstrip(':')}:{PORT}")
    return parts._replace(fragment="").geturl()


def written(host: str, port: int) -> str:
    """The shortest way to type it."""
    return host if port == PORT else f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def shortest(address: str) -> str:
    parts = urlsplit(url := url_of(address))
    is_plain = parts.scheme == "ws" and not (parts.path.strip("/") or parts.query or parts.username)
    return written(parts.hostname or "", parts.port) if is_plain and parts.port else url


def listener(address: str, port: int | None) -> socket.socket:
    """One socket, so that IPv4 and IPv6 have the same port.

    An address of "" is all of them. A port of None is the usual one if it is free, and 0 is any.
    """
    host = address.strip("[]")
    is_dual = host in ("", "::") and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if is_dual or ":" in host else socket.AF_INET
    try:
        where = host, PORT if port is None else port
        return socket.create_server(where, family=family, dualstack_ipv6=is_dual)
    except (OSError, TypeError) as error:
        if port is None:
            return listener(address, 0)
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise RefusedError(
            f"cannot listen on {host or 'any address'}, port {port}: {cause}"
        ) from error


def own_networks() -> list[ipaddress.IPv4Interface]:
    """This machine's addresses but for loopback. The default route's is first."""
    usual = _default_address()
    ranked = [
        ((ip.ip != usual, found.is_link_local, adapter.nice_name.startswith(VIRTUAL)), found)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
        if not (found := ipaddress.IPv4Interface(f"{ip.ip}/{ip.network_prefix}")).is_loopback
    ]
    return [found for _, found in sorted(ranked)]


def _default_address() -> str:
    """Connecting a UDP socket sends nothing, but has the system choose its route."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((FAR_AWAY, PORT))
        return str(probe.getsockname()[0])
    return ""


async def following_the_network(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Starts the work afresh whenever this machine's addresses change, until it is cancelled."""
    import asyncio  # which a command that only reads an address does not wait for

    while True:
        networks, working = own_networks(), asyncio.create_task(work())
        try:
            while own_networks() == networks:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
                if working.done():
                    working.result()  # which raises whatever stopped it
        finally:
            working.cancel()
            await asyncio.wait([working])


def is_on_loopback(listening: socket.socket) -> bool:
    return ipaddress.ip_address(listening.getsockname()[0]).is_loopback


def reachable_at(listening: socket.socket) -> list[str]:
    """The addresses at which other machines can reach a socket."""
    bound = ipaddress.ip_address(listening.getsockname()[0])
    if bound.is_unspecified:
        return [str(each.ip) for each in own_networks()]
    return [] if bound.is_loopback else [str(bound)]


def addresses_of(listening: socket.socket) -> list[str]:
    """To tell friends, with the likeliest first."""
    host, port, *_ = listening.getsockname()
    local = "localhost" if host in ("::", "0.0.0.0") else host
    return [written(each, port) for each in reachable_at(listening) or [local]]
