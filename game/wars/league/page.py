"""A league's results as one page of HTML, which needs no script and no other file."""

from collections.abc import Iterable
from importlib.resources import files
from itertools import islice

import jinja2
import numpy as np

from game.common.text import plain
from game.wars.league.folder import replay_name
from game.wars.league.playing import League, Outcome
from game.wars.league.standings import Standings

MOST_LISTED = 2000  # games


def page_of(league: League, standings: Standings, outcomes: Iterable[Outcome]) -> str:
    options, level, ranking = league.setting.options, league.setting.level, standings.ranking()
    order = [record.index for record in ranking]
    beat = standings.beat[np.ix_(order, order)]
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["plain"] = plain
    template = environment.from_string((files(__package__) / "page.html").read_text("utf-8"))
    return template.render(
        options=options,
        schedule=league.schedule,
        place=level[1] if level else f"the {options.arena}",
        standings=standings,
        ranking=ranking,
        lowest=min(record.rating - record.margin for record in ranking),
        highest=max(record.rating + record.margin for record in ranking),
        meetings=(
            zip(won.tolist(), lost.tolist(), strict=True)
            for won, lost in zip(beat, beat.T, strict=True)
        ),
        games=((replay_name(each), each) for each in islice(outcomes, MOST_LISTED)),
        listed=min(standings.games, MOST_LISTED),
    )
