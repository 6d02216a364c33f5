"""Gives everyone their seats, teams and hulls for the next game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from game.wars.match.people import Party, Person
from game.wars.rules.hulls import HULLS, USUAL_HULL
from game.wars.rules.options import Options
from game.wars.rules.seats import GUEST, MOST_SEATS, SHIP, Seat

PICKED_TEAMS = (1, 2)


def give_seats(
    options: Options, guests: Sequence[Party], grows: bool, has_room: Callable[[int], bool]
) -> list[Seat]:
    """Guests take the free seats, then the ships', and then new ones if it `grows`.

    Whoever has seats keeps that many, even in an arena that has no room for them all.
    """
    seats = list(options.seats)
    free, ships = ([n for n, seat in enumerate(seats) if seat.role is r] for r in (GUEST, SHIP))
    can_grow = grows and bool(options.team_rule or not options.teams)
    wanted = {g: len(g.people) * bool(g.wants_seats and (g.link or g.keeps_seats)) for g in guests}
    counts = {guest: min(len(guest.seats), count) for guest, count in wanted.items()}
    for guest in guests:
        total = sum(counts.values()) - counts[guest] + wanted[guest]
        size = len(seats) + total - len(free) - len(ships)
        fits = total <= len(free) + len(ships) * (guest.can_watch or grows)
        is_more = wanted[guest] > counts[guest]
        if is_more and (fits or (can_grow and size <= MOST_SEATS and has_room(size))):
            counts[guest] = wanted[guest]
    offered = iter([*free, *ships, *range(len(seats), MOST_SEATS * can_grow)])
    for guest in guests:
        guest.seats = tuple(sorted(islice(offered, counts[guest])))
        seats += [Seat(GUEST)] * (max(guest.seats, default=0) + 1 - len(seats))
        for number in guest.seats:
            seats[number] = seats[number]._replace(role=GUEST)
    return seats


def line_up(options: Options, seats: Sequence[Seat], people: Mapping[int, Person]) -> Options:
    """Those options with these seats, and what their people have picked."""
    picked = [people[n].pick.team if n in people else None for n in range(len(seats))]
    if picked[0] and len(set(picked)) == 1 and len(seats) < MOST_SEATS:
        seats, picked = [*seats, Seat(SHIP)], [*picked, None]  # so that they have a rival
    if any(picked):
        teams = teams_for(picked)
        has_teams = len(set(teams)) > 1
        seats = [
            s._replace(team=t if has_teams else None) for s, t in zip(seats, teams, strict=True)
        ]
        options = replace(options, team_rule=None)
    if not options.is_tactics:
        return options.with_seats(seats)
    given = [*(hull.name for hull in options.seat_hulls), *[USUAL_HULL] * MOST_SEATS]
    hulls, shields = [], []
    for number, seat in enumerate(seats):
        person = people.get(number, Person())
        was_a_ships = seat.role is not SHIP and number in options.ships
        hull = HULLS[person.pick.hull or (USUAL_HULL if was_a_ships else given[number])]
        hulls.append(hull.name)
        shields.append(max(hull.shield + person.extra_shield, 1))
    is_even = not any(person.extra_shield for person in people.values())
    seated = replace(options, hulls=()).with_seats(seats)
    return replace(seated, hulls=tuple(hulls), shields=() if is_even else tuple(shields))


def teams_for(picked: Sequence[int | None]) -> list[int]:
    """A person with no team is one. Each seat that picks nothing joins the smaller of the two."""
    teams = [len(PICKED_TEAMS) + 1 + n if team == 0 else team or 0 for n, team in enumerate(picked)]
    for seat, team in enumerate(teams):
        teams[seat] = team or min(reversed(PICKED_TEAMS), key=teams.count)
    return teams
