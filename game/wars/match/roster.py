"""What a lobby shows of itself."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.wars import messages
from game.wars.match.company import Company
from game.wars.match.people import Party, Person
from game.wars.rules.options import Options
from game.wars.rules.seats import SHIP


def about(options: Options, series: int) -> str:
    contest = f"tactics, {options.contest}" if options.is_tactics else options.contest
    pace = ", live" if options.is_live else ""
    length = f", in a series to {series}" if series else ""
    return f"{contest.capitalize()}{pace}, {options.ships_skill} ships{length}"


def roster_for(
    party: Party, company: Company, options: Options, racers: Sequence[Person]
) -> messages.Roster:
    """`options` are the next game's, and `racers` hold the wins of its seats."""
    owners = {seat: each for each in company.parties for seat in each.seats}
    entries = tuple(
        messages.Entry(
            seat.name,
            seat.team,
            options.seat_hulls[number].name if options.is_tactics else "",
            racers[number].extra_shield if options.is_tactics else 0,
            racers[number].wins,
            is_ready=number not in owners or owners[number].is_ready,
            is_away=number in owners and not owners[number].link,
            is_yours=number in party.seats,
        )
        for number, seat in enumerate(options.seats)
    )
    arena = company.arena
    return messages.Roster(
        tuple("" if seat.role is SHIP else seat.name for seat in options.seats),
        tuple(seat.role for seat in company.options.seats),
        arena.marked_rows() if party.knows_tactics else arena.rows(),
        arena.title,
        about(options, company.hosting.series),
        racers=entries,
        own=tuple(replace(each.pick, name=each.name) for each in party.people),
        watchers=tuple(guest.people[0].name for guest in company.watchers),
        series=company.hosting.series,
        problem=company.problem,
        too_old=tuple(guest.people[0].name for guest in company.too_old),
    )
