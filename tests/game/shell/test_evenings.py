"""The tour, today's game, endings, medals and records, in the real session and store."""

import json
import shutil
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from engine.input.events import FileDropped, PadsCounted, PointerDown, Press
from game.chase.menus import ChaseSetup
from game.cli import main
from game.common import seeds
from game.common.dice import next_seed
from game.common.player import Best
from game.common.progress import Deeds, Progress
from game.common.runs.ending import standing
from game.common.runs.run import Result
from game.hover import medals as hover_medals
from game.hover.courses import LEVELS as COURSES
from game.hover.view import looks as hover_looks
from game.labyrinth import medals as labyrinth_medals
from game.labyrinth.levels import LEVELS
from game.labyrinth.view import looks
from game.store.files import folders
from game.store.store import Store
from game.wars import daily, tour
from game.wars.gauntlet.piloting import rules_for
from game.wars.rules.terms import Action
from tests.support.shell import Sofa

FIXTURES = Path(__file__).parents[2] / "fixtures"
DAY = date(2027, 3, 1)


def simulated(capsys, *arguments):
    assert main(["simulate", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def offers(sofa):
    return [offer.label for offer in sofa.page.run.ending.buttons]


def take(sofa, label):
    return sofa.press(*["Right"] * offers(sofa).index(label), "Return")


def a_move_of_todays(sofa):
    return sofa.choose("Today’s game", "Play").pilot(1).press("Escape").choose("Leave")


def lose(sofa):
    for _ in range(5000):
        sofa.page.run.tick(sofa.page._clock, Action.LEFT)
    return sofa.wait(6)


@pytest.fixture
def clock(monkeypatch):
    """Sets the time, in UTC."""

    class Clock(datetime):
        @classmethod
        def now(cls, zone=None):
            return cls.shows.astimezone(zone)  # with none, the player's own

    monkeypatch.setattr(seeds, "datetime", Clock)
    return lambda *when: setattr(Clock, "shows", datetime(*when, tzinfo=UTC))


class TestTour:
    def test_a_win_earns_stars_and_opens_the_next_two(self, monkeypatch):
        monkeypatch.setattr("game.wars.menus.tour.random_seed", lambda: 1)
        sofa = Sofa().choose("The tour").press("Return").pilot()
        assert offers(sofa) == ["Next challenge", "Again", "Same seed", "Watch replay", "Leave"]
        stars = sofa.page.run.result.deeds.stars
        assert sofa.press("Return").page.run.replay().options["challenge"] == 2
        sofa.quit()
        items = Sofa().choose("The tour").page.items()
        assert items[0].stars == stars and stars[0]
        assert [bool(item.choose) for item in items[:4]] == [True, True, True, False]

    def test_a_loss_opens_nothing_and_does_not_look_like_a_win(self):
        sofa = lose(Sofa().choose("The tour").press("Return"))
        card = sofa.page.run.client.ending.card
        assert card.heading.startswith("Beaten by") and not any(goal.is_met for goal in card.goals)
        assert "Next challenge" not in offers(sofa)
        assert not sofa.session.store.progress().is_open(2)
        assert take(sofa, "Leave").page.title == "The tour"

    @pytest.mark.parametrize(("number", "least", "most"), [(1, 180, 200), (12, 30, 70)])
    def test_simulate_counts_each_star(self, number, least, most, capsys):
        totals = simulated(capsys, "wars", "--challenge", number, "--games", 200)
        won, *others = totals["stars"]
        assert least <= won == totals["wins"][0] <= most
        assert all(6 <= count < won for count in others)

    def test_a_challenge_sets_its_own_options(self, capsys):
        assert len(tour.STAGES) == 12
        with pytest.raises(SystemExit, match="2"):
            main(["simulate", "wars", "--challenge", "3", "--hall", "11"])
        assert "--hall or --challenge" in capsys.readouterr().err


class TestToday:
    def test_only_the_first_attempt_counts_even_across_a_restart(self, clock):
        clock(2027, 3, 1, 23, 59)
        Sofa().choose("Today’s game", "Play").pilot(3).quit()
        sofa = Sofa().choose("Today’s game", "Continue")
        clock(2027, 3, 2, 0, 1)
        first = lose(sofa).page.run.result.summary
        sofa.send(Press("key:Return"))
        assert sofa.frame.clipboard == f"Maze Wars 2027-03-01. {first}."
        assert take(sofa, "Again").page.run.seed == 20270301
        store = lose(sofa).session.store
        assert store.progress().days == {DAY: first}
        assert [score.summary for score in store.scores()] == [first]

    def test_an_attempt_that_can_no_longer_count_is_not_offered(self, clock):
        clock(2027, 3, 1, 12)
        sofa = a_move_of_todays(Sofa())
        (other := Store(folders())).finish_game(
            other.saves.of("wars")[0].save.replay, Result("", (), "Won", deeds=Deeds(day=DAY))
        )
        other.finish()
        assert sofa.choose("Today’s game").labels[0] == "Practise"

    def test_todays_attempt_outlasts_another_days(self, clock):
        clock(2027, 3, 9, 12)
        sofa = Sofa()
        for day in (9, 2):
            clock(2027, 3, day, 12)
            sofa.start_a_match_of(date(2027, 3, day)).pilot(1).press("Escape").choose("Leave")
        clock(2027, 3, 9, 12)
        for seed in range(5):
            sofa.start(seed).press("X", "X", "Escape").choose("Leave")
        kinds = [label.partition("(")[2] for label in sofa.choose("Earlier games").labels[3:5]]
        assert kinds == ["the game of 2 Mar)", "Today’s game)"]

    def test_giving_up_uses_the_attempt_up(self, clock):
        clock(2027, 3, 1, 12, 0)
        sofa = Sofa().choose("Today’s game", "Play").pilot(3).hold("R", 0.7)
        assert sofa.page.run.progress == 3 and "Restart" not in sofa.press("Escape").labels
        sofa.choose("Give up").press("Return")
        assert sofa.session.store.progress().days == {DAY: "×  0 points"}
        assert sofa.press("Escape").choose("Leave", "Today’s game").labels[0] == "Practise"

    @pytest.mark.parametrize(
        ("zone", "first", "second"),
        [
            ("PST8", (1, 17), (3, 2)),
            ("NZDT-13", (1, 5), (1, 20)),
        ],  # 09:00 and 18:00, or the reverse
    )
    def test_a_day_is_of_the_players_own_calendar(self, zone, first, second, clock, monkeypatch):
        with monkeypatch.context() as abroad:
            abroad.setenv("TZ", zone)
            time.tzset()
            clock(2027, 3, *first)
            sofa = a_move_of_todays(Sofa()).choose("Today’s game")
            clock(2027, 3, *second)
            assert sofa.wait(1).choose("Play").pilot(1).page.run.seed == 20270302
            assert "2 days running" in sofa.press("Escape").choose("Leave").words
        time.tzset()

    @pytest.mark.parametrize("wrong", [(3, 22), (2, 8)])
    def test_a_wrong_clock_costs_nothing_once_it_is_put_right(self, wrong, clock):
        clock(2027, 3, 1, 12)
        sofa = Sofa()
        for day in ((3, 1), wrong, (3, 2)):
            clock(2027, *day, 12)
            a_move_of_todays(sofa)
        assert "2 days running" in sofa.words
        assert "22 Mar" not in sofa.choose("Today’s game").labels

    @pytest.mark.parametrize(
        ("played", "today", "streak", "counts"),
        [
            ([0, 1, 2], 2, 3, False),
            ([0, 1, 2], 3, 3, True),
            ([0, 1, 2], 4, 0, True),
            ([0, 1, 2], 1, 3, False),  # the clock is behind
            ([1, 2, -9], 2, 2, False),  # it was behind, and has been put right
            ([0, 1, 21], 1, 2, False),  # it was ahead, and has been put right
            ([0, 1, 21], 2, 2, True),
            ([0, 3, 1, 2], 3, 4, True),  # the day that it ran ahead to has come
            ([0, 3, 1, 2, 3], 3, 4, False),
        ],
    )
    def test_a_streak(self, played, today, streak, counts):
        progress, day = Progress(), DAY + timedelta(today)
        for each in played:
            progress.begin(DAY + timedelta(each))
        assert (progress.streak(day), progress.counts_on(day)) == (streak, counts)

    def test_a_streak_of_utc_days_carries_over_to_a_calendar_that_is_a_day_ahead(self, home):
        shutil.copy(FIXTURES / "format-2" / "progress.json", home)  # which has 27 December
        (store := Store(folders())).begin_day(date(2026, 12, 29))
        streaks = [store.progress().streak(date(2026, 12, day)) for day in (29, 30, 31)]
        assert streaks == [2, 2, 0]

    def test_each_day_has_its_own_run_and_again_never_plays_tomorrows(self):
        games = [daily.request_for(DAY + timedelta(n), True) for n in range(4)]
        routes = [rules_for(game.options, game.seed).route for game in games * 2]
        assert routes[:4] == routes[4:] and len(set(routes)) == 4
        assert not {next_seed(game.seed) for game in games} & {game.seed for game in games}


@pytest.mark.parametrize("row", ["The tour", "Today’s game"])
def test_a_dropped_level_is_a_plain_game_and_not_that_challenge_or_day(row, tmp_path):
    (path := tmp_path / "box.txt").write_text("\n".join(["#" * 9, *["#       #"] * 7, "#" * 9]))
    sofa = Sofa().choose(row).press("Return").send(FileDropped(path)).pilot()
    assert offers(sofa)[0] == "Again"
    progress, (score,) = sofa.session.store.progress(), sofa.session.store.scores()
    assert (progress.stars, progress.days, score.board.split()[0]) == ({}, {}, "box")


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("xzx")])
def test_a_level_that_is_spoilt_behind_its_setup_gives_a_message(spoil, tmp_path):
    (path := tmp_path / "box.txt").write_text("#######\n#S   E#\n#######")
    sofa = Sofa().choose("Cat and Mouse").send(FileDropped(path))
    last = sofa.page.request
    spoil(path)
    sofa.session.go_home()
    sofa.session.open(setup := ChaseSetup(sofa.session, sofa.session.games["chase"], last))
    sofa.wait(0.02).page.demo.result()
    assert "box.txt" in sofa.choose("Solo").words
    assert sofa.page is setup


class TestEndings:
    def test_a_lost_hunt_lists_kills_once(self):
        sofa = Sofa().choose("Maze Wars").select("Rules").press("Left").choose("Start")
        rows = lose(sofa).page.run.client.ending.card.rows
        assert [name for name, _ in rows] == ["Kills", "Your best", "Deaths"]

    def test_each_offer_leads_where_it_says(self):
        sofa = Sofa().start(1).pilot()
        first = sofa.page.run.result.summary
        assert offers(sofa) == ["Again", "Harder ships", "Same seed", "Watch replay", "Leave"]
        assert type(take(sofa, "Watch replay").page).__name__ == "Watching"
        assert sofa.press("Escape", "Left", "Return").page.run.seed == 1
        card = lose(sofa).page.run.client.ending.card
        assert card.rows[1] == ("Your best", first)
        assert take(sofa, "Easier ships").page.run.replay().options["difficulty"] == "easy"

    def test_the_record_counts_each_rival(self):
        sofa = Sofa().start(1).pilot().quit()
        sofa = Sofa().choose("Scores")
        assert sofa.page.items()[0].value == "1 played, 1 won"
        assert [item.value for item in sofa.choose("Your rivals").page.items()[:3]] == [
            "1 won, 0 lost"
        ] * 3

    def test_a_write_that_is_tried_again_counts_once(self):
        progress = Progress()
        for _ in range(2):
            progress.add("wars", "0badcafe", "Won", Deeds(True, ("Nod",)))
        assert progress.rivals["Nod"].wins == 1

    def test_a_result_is_ranked_among_the_earlier_ones(self):
        table = [Best((n,), None) for n in (2, 4, 6, 8, 10)]
        words = [standing((n,), table) for n in (1, 2, 9, 11)]
        assert words == [
            "A new record!",
            "Your second best.",
            "Your fifth best.",
            "Outside your best 5.",
        ]

    def test_a_click_on_cat_and_mouse_seats_the_keyboard(self):
        sofa = Sofa()
        x, y = sofa.page.layout(0).row(sofa.labels.index("Cat and Mouse")).centre
        scale = sofa.size[0] / sofa.session.screen.width
        assert sofa.send(PointerDown(-1, (x * scale, y * scale))).page.chosen()["red"] == "arrows"

    def test_a_tap_does_not_restart(self):
        assert Sofa().start().pilot(3).hold("R", 0.3).play(1).page.run.progress == 3


class TestTheOtherThree:
    def test_medals_are_set_from_the_pilots_results(self, capsys):
        ticks = [simulated(capsys, "labyrinth", "--bundled", n)["ticks"] for n in range(1, 9)]
        scores = [simulated(capsys, "hover", "--bundled", n)["result"]["score"] for n in (1, 2, 3)]
        assert (tuple(ticks), tuple(scores)) == (
            labyrinth_medals.PILOTS_TICKS,
            hover_medals.PILOTS_SCORES,
        )

    def test_the_picker_shows_your_medal_and_best(self):
        Sofa().choose("Labyrinth", "Start").finish().quit()
        plan = Sofa().choose("Labyrinth").page.plan()
        assert plan.caption == "Your best: Out in 0:07.35" and all(
            goal.is_met for goal in plan.goals
        )
        assert not plan.rows

    def test_levels_have_their_own_looks(self):
        assert len({looks.look_of(LEVELS.chooser(n)(0).level) for n in range(1, 9)}) == 4
        assert len({hover_looks.look_of(COURSES.chooser(n)(0).level) for n in (1, 2, 3)}) == 3

    def test_the_computers_three_skills_differ(self, capsys):
        flags = ("chase", "--blue", "computer", "--games", 40, "--maze-size", "small", "--skill")
        easy, normal, hard = (
            simulated(capsys, *flags, s)["wins"][1] for s in ("easy", "normal", "hard")
        )
        assert easy + 5 < normal < hard - 5

    def test_only_pads_that_are_there_are_offered(self):
        sofa = Sofa().send(PadsCounted(frozenset({2}))).choose("Cat and Mouse")
        offered = {sofa.press("F6").page.chosen()["blue"] for _ in range(7)}
        assert {"pad1", "pad2"} & offered == {"pad2"}

    def test_the_titles_backdrop_is_the_highlighted_game(self):
        sofa = Sofa().select("Cat and Mouse")
        sofa.page.demo.result()
        assert sofa.wait(0.1).frame.insets and not sofa.frame.views


def test_stored_progress_and_the_first_releases_scores_appear_whole(home):
    shutil.copy(FIXTURES / "format-2" / "progress.json", home)
    shutil.copy(scores := next((FIXTURES / "format-1").rglob("scores.json")), home)
    sofa, shown = Sofa(), []
    assert "2 of 36 stars" in sofa.choose("The tour").page.title
    sofa.press("Escape")
    for game in sofa.choose("Scores").session.games.values():
        for board in sofa.choose(game.title).labels[:-1]:
            shown += (label.partition("  ")[2] for label in sofa.choose(board).labels[:-1])
            sofa.press("Escape")
        sofa.press("Escape")
    assert (
        sorted(shown)
        == sorted(s["summary"] for s in json.loads(scores.read_text())["scores"])
        != []
    )
