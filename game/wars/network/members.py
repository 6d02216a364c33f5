"""Someone who has a seat at a hosted game."""

import secrets
from dataclasses import dataclass, field
from typing import Protocol

from game.wars.network.messages import FromHost


class Link(Protocol):
    """The way to one screen or program. Neither method waits."""

    def post(self, message: FromHost) -> None: ...

    def dismiss(self, reason: str) -> None: ...


@dataclass(eq=False)
class Member:
    """A guest, or all the people at the host's own screen."""

    name: str
    link: Link | None  # None after a drop
    is_guest: bool = True
    seats: tuple[int, ...] = ()
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    def send(self, message: FromHost) -> None:
        if self.link:
            self.link.post(message)
