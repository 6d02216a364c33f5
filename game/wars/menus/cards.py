"""A lobby's seats as a row of cards, with each team together."""

from game.common.seating import DEVICES
from game.net.handshake import Welcome
from game.shell.pages.seating import SeatCard
from game.wars.client.colours import RACER_CODES
from game.wars.menus.setups import TEAMS
from game.wars.messages import Entry, Roster
from game.wars.rules.seats import BOT, GUEST, PLAYER, SHIP


def cards_of(roster: Roster, welcome: Welcome | None) -> tuple[SeatCard, ...]:
    """An older host tells only the names."""
    own_seat = welcome.seat if welcome else None
    racers = roster.racers or [Entry(n, is_yours=s == own_seat) for s, n in enumerate(roster.names)]
    teams = [racer.team for racer in racers]
    devices = iter(pick.device if len(roster.own) > 1 else "" for pick in roster.own)
    cards = []
    for seat, (racer, kind) in enumerate(zip(racers, roster.kinds, strict=True)):
        is_a_team = racer.team and (racer.team in TEAMS or teams.count(racer.team) > 1)
        group = TEAMS.get(racer.team or 0, f"Team {racer.team}") if is_a_team else ""
        device = DEVICES.get(next(devices, ""), "") if racer.is_yours else ""
        card = _card(racer, kind, bool(roster.names[seat]), device, RACER_CODES[seat])
        cards.append((not is_a_team, racer.team or 0, card._replace(group=group)))
    return tuple(card for *_, card in sorted(cards, key=lambda each: each[:2]))


def _card(racer: Entry, kind: str, is_named: bool, device: str, colour: int) -> SeatCard:
    if kind == GUEST and not is_named:
        return SeatCard("Free", colour, "Open", False)
    roles: dict[str, str] = {PLAYER: "Host" if is_named else "Pilot", BOT: "Bot", SHIP: "Ship"}
    role = device or ("You" if racer.is_yours else roles.get(kind, "Guest"))
    extra = f" {racer.extra_shield:+}".replace("-", "−") if racer.extra_shield else ""
    detail = racer.hull.capitalize() + extra if racer.hull else role
    note = role * bool(racer.hull)
    if kind == GUEST:
        note = "Away" if racer.is_away else "Ready" if racer.is_ready else "Not ready"
    name = racer.name if is_named or racer.wins else role
    is_lit = kind == GUEST and racer.is_ready and not racer.is_away
    note = "" if note == name else note
    detail = "Computer" if detail == name else detail
    return SeatCard(
        name, colour, detail, kind != SHIP and not racer.is_away, note, is_lit, racer.wins
    )
