"""Addresses, as people type and read them."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr

from game.common.errors import RefusedError

PORT = 21974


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
    """This machine's addresses but for loopback, with those that a home router gives first."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    found = (ipaddress.IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in ips)
    usable = [each for each in found if not each.is_loopback]
    return sorted(
        usable, key=lambda each: (each.is_link_local, not str(each).startswith("192.168."))
    )


def reachable_at(listening: socket.socket) -> list[str]:
    """The addresses at which other machines can reach a socket."""
    bound = ipaddress.ip_address(listening.getsockname()[0])
    if bound.is_unspecified:
        return [str(each.ip) for each in own_networks()]
    return [] if bound.is_loopback else [str(bound)]


def address_of(listening: socket.socket) -> str:
    """The one to tell friends."""
    host, port, *_ = listening.getsockname()
    local = "localhost" if host in ("::", "0.0.0.0") else host
    return written(next(iter(reachable_at(listening)), local), port)
