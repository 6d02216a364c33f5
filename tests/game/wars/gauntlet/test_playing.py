"""A run in the real session and store, and on the command line."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from engine.input.events import PointerDown
from game.cli import main
from game.common.errors import RefusedError
from game.common.player import Best, Player
from game.common.runs.tape import verify
from game.common.runs.viewer import Viewer
from game.shell.pages.watching import Watching
from game.store.replays import read_replay
from game.wars import tour
from game.wars.client.themes import theme_of
from game.wars.game import WARS
from game.wars.gauntlet.route import route_from
from game.wars.gauntlet.standing import offers
from game.wars.match.world import play_turn, start_world
from game.wars.rules.terms import Action
from tests.support.reading import words_in
from tests.support.shell import Sofa

FIXTURES = Path(__file__).parents[3] / "fixtures" / "gauntlet"
PAD = dict(
    zip(
        "wsadfxqepc",
        (
            "dpup",
            "dpdown",
            "dpleft",
            "dpright",
            "a",
            "x",
            "leftshoulder",
            "rightshoulder",
            "b",
            "y",
        ),
        strict=True,
    )
)
LESSONS = ("wwwwdf", "feqf", "fpf", "wwwwwwxxpx", "wwwdef")


def a_run(seed=3, **given):
    return Sofa().play_wars(seed, gauntlet=True, **{"look": 1} | given)


def fly_until(sofa, is_there):
    run = sofa.page.run
    while not (is_there(run.standing) or run.result):
        run.tick(sofa.page._clock)
        sofa.session.pages[-1].shown()
    return sofa.wait(2).wait(1)


def cleared(sofa, stages):
    return fly_until(sofa, lambda standing: standing.cleared == stages)


def killed_and_continued(sofa):
    """Its writes are done, but nothing is stored on the way out."""
    sofa.session.store.finish()
    return Sofa().choose("Continue").wait(1)


def as_stored(run):
    return msgspec.json.encode((run.state(), run.replay()))


def on_a_pad(sofa, moves):
    return sofa.press(*(f"pad:{PAD[move]}" for move in moves)).wait(2).wait(1)


@pytest.fixture
def last_stage(home):
    """A run that is one move from its win."""
    shutil.copytree(FIXTURES / "saves", home / "saves")
    return Sofa().choose("Continue")


class TestSchool:
    def test_a_pad_alone_goes_from_the_title_through_it_and_into_a_run(self):
        sofa = Sofa().press("pad:a")
        assert sofa.labels[:2] == ["Flight school", "Skip school, and start a run"]
        sofa.press("pad:a")
        for lesson, moves in enumerate(LESSONS, 1):
            assert f"LESSON {lesson} OF 5" in sofa.words
            assert on_a_pad(sofa, moves).page.run.standing.cleared == lesson
            sofa.press("pad:a")
        assert "STAGE 1 OF 12" in sofa.words and sofa.page.run.options.is_school is False
        assert Sofa().choose("The gauntlet").labels[0] == "Start a run"
        assert not sofa.session.store.scores()

    def test_a_mistake_starts_only_that_room_again(self):
        sofa = on_a_pad(Sofa().choose("Flight school"), LESSONS[0]).press("pad:a")
        assert "Try that again" in on_a_pad(sofa, "fx").words
        assert "LESSON 2 OF 5" in sofa.press("pad:a").words and "TURN 1" in sofa.words

    def test_a_warning_says_when_a_shot_would_come_first(self):
        sofa = on_a_pad(Sofa().choose("Flight school"), LESSONS[0]).press("pad:a")
        assert "destroy it before" not in on_a_pad(sofa, "f").words
        assert "destroy it before it fires" in on_a_pad(sofa, "eq").words


class TestBetweenStages:
    def test_a_pad_takes_a_perk_and_a_room_but_not_with_the_last_shot(self):
        sofa = a_run()
        while not (run := sofa.page.run).interlude:
            run.tick(sofa.page._clock)
        offered = offers(run.rules.route, run.standing)
        assert not sofa.press("pad:a").play(1.4).press("pad:a").page.run.standing.perks
        assert all(name in sofa.wait(1).words for name in offered) and len(offered) == 3
        sofa.press("pad:dpright", "pad:a", "pad:a").wait(1)
        assert run.standing.perks == offered[1:2] and "HARDER" in sofa.words
        sofa.press("pad:dpright", "pad:a")
        assert (run.standing.visits[1].room, run.client.reports[0].turn) == (1, 1)
        assert "STAGE 2 OF 12" in sofa.words and offered[1] in sofa.words

    def test_a_click_takes_a_card_and_a_full_shield_cannot_be_mended(self):
        sofa = cleared(a_run(look=2), 1)
        run, cards = sofa.page.run, sofa.page.run.interlude._areas
        assert run.standing.shield == 5
        assert sofa.send(PointerDown(-1, cards[3].centre)).page.run.standing.phase == "offer"
        assert len(sofa.send(PointerDown(-1, cards[2].centre)).page.run.standing.perks) == 1

    def test_mending_adds_two_to_the_one_shield_of_the_whole_run(self):
        sofa = fly_until(a_run(pilot="masher", look=2, seed=5), lambda s: s.phase == "offer")
        run = sofa.page.run
        shield = run.standing.shield
        assert shield <= 3 and not run.result
        sofa.press("Left", "Return").wait(1).press("Return")
        assert (run.client.reports[0].you.shield, run.standing.perks) == (shield + 2, ())

    def test_both_rooms_are_built_before_either_can_be_chosen(self):
        sofa = cleared(a_run(), 1).play(1.4)
        scenes = [stage.scene for stage in sofa.page.run._ahead]
        sofa.press("Return").wait(1).press("Right")
        assert len(scenes) == 2 and sofa.frame.views[0].scene is scenes[1]
        assert sofa.press("Return").frame.views[0].scene is scenes[1]


class TestKeeping:
    def test_a_kill_at_any_moment_loses_nothing_and_gives_no_second_offer(self):
        whole, sofa = cleared(a_run(), 2).page.run, a_run()
        while sofa.page.run.progress < whole.progress:
            run = sofa.page.run
            run.tick(sofa.page._clock)
            if run.interlude or run.progress % 9 == 0:
                before = as_stored(run)
                sofa = killed_and_continued(sofa.wait(0.1))
                assert as_stored(sofa.page.run) == before
        assert as_stored(sofa.page.run) == as_stored(whole)

    def test_no_other_game_or_run_evicts_it(self):
        sofa = a_run().press("X", "Escape").choose("Leave")
        for seed in range(6):
            sofa.play_wars(seed).press("X", "X", "Escape").choose("Leave")
            sofa.play_wars(seed + 10, gauntlet=True).press("X", "X", "Escape").choose("Leave")
        saves = [saved.save.replay for saved in sofa.session.store.saves.of("wars")]
        assert (saves[-1].seed, saves[-1].ticks, len(saves)) == (3, 1, 5 + 7)

    @pytest.mark.parametrize(
        "damage",
        [
            lambda save: save["state"]["standing"].__setitem__(2, 1),
            lambda save: save["state"]["standing"][4].append("Nothing"),
            lambda save: save["state"]["standing"][1].extend([[0]] * 3),
            lambda save: save["state"]["board"].pop("stunned"),
            lambda save: save["replay"]["level"]["stages"][5]["rooms"][0].update(rows=["#"]),
            lambda save: save["replay"]["level"].pop("stages"),
            lambda save: save.clear(),
        ],
    )
    def test_a_damaged_run_is_set_aside_and_what_it_opened_stays_open(self, damage, home):
        shutil.copytree(FIXTURES / "saves", home / "saves")
        found = Sofa().choose("Continue").press("A").quit().session.store.progress().found
        (path,) = (home / "saves").iterdir()
        damage(save := json.loads(path.read_text()))
        path.write_text(json.dumps(save))
        sofa = Sofa()
        sofa = sofa.choose("Continue") if "Continue" in sofa.labels else sofa
        assert sofa.wait(0.1).page is sofa.session.title and "is damaged" in sofa.told[0]
        assert [each.suffix for each in (home / "saves").iterdir()] == [".damaged-1"]
        assert sofa.session.store.progress().found == found and "fly warden" in found

    @pytest.mark.parametrize(
        "change",
        [
            {"ships": []},
            {"waiting": 7},
            {"places": [[0, 0, 0]]},
            {"ships": [["dragon", 1]]},
            {"rows": ["###", "#.#", "###"]},
        ],
    )
    def test_a_route_that_cannot_be_played_is_refused(self, change):
        level = read_replay(FIXTURES / "won.replay").level
        level["stages"][0]["rooms"][0] |= change
        with pytest.raises(RefusedError):
            route_from(level)


class TestEnding:
    def test_a_route_that_is_cut_short_is_refused_in_a_save_and_ends_early_in_a_replay(self):
        run = cleared(a_run(), 1).page.run
        replay = run.replay()
        replay.level["stages"] = msgspec.to_builtins(run.rules.route.stages[:1])
        with pytest.raises(RefusedError, match="no stage left"):
            WARS.resume(replay, run.state(), Player())
        (viewer := Viewer(WARS, replay, Player())).seek(replay.ticks, 0)
        viewer.presenter.begin(viewer.state)
        assert "You ran the gauntlet" in words_in(viewer.presenter.frame(0, (640, 480), 1))

    def test_a_stored_score_with_no_rank_is_passed_over(self, last_stage):
        last_stage.page.run._table = [Best((), None)]
        assert "Your best" in last_stage.pilot(1).press("Space").words

    def test_stored_finds_open_their_hulls_and_tiers(self, home):
        shutil.copy(FIXTURES / "progress.json", home)
        sofa = Sofa().choose("The gauntlet").select("Hull").press("Left").choose("Start a run")
        assert (sofa.page.run.options.hull, sofa.page.run.options.tier) == ("warden", 2)

    def test_a_win_has_its_finale_and_sheet_and_opens_the_next_tier(self, last_stage):
        sofa = last_stage.pilot(1).wait(0.1)
        assert "THE GAUNTLET IS RUN" in sofa.words and sofa.frame.views[0].camera.position[1] > 2
        standing = sofa.press("Space").page.run.standing
        for words in ("12 stages cleared", *standing.perks, "You have opened", "On to tier 2"):
            assert words in sofa.words
        assert sofa.press("Return").page.run.options.tier == 2
        (score,) = sofa.session.store.scores()
        sofa = Sofa().choose("The gauntlet")
        assert sofa.page.items()[sofa.labels.index("Tier")].value == "2"
        assert f"1:  {-score.rank[0]:,}" in sofa.choose("Collection").labels
        assert {"Typhon", "Warden", *standing.perks} <= {*sofa.labels}

    def test_a_loss_shows_its_last_turns_and_then_its_last_blow(self):
        sofa = a_run()
        while not sofa.page.run.result:
            sofa.page.run.tick(sofa.page._clock, Action.WAIT)
        assert "HOW IT ENDED" in sofa.wait(1).words
        assert "Lost at stage 1" in sofa.wait(6).words and "a gunner’s bolt" in sofa.words
        assert not sofa.session.store.saves.of("wars")

    def test_what_is_locked_cannot_be_started_from_the_menu(self):
        sofa = Sofa().choose("The gauntlet")
        for row in "Hull", "Tier":
            assert "locked" in sofa.select(row).press("Right").words
            assert not sofa.page.items()[1].choose
            assert sofa.press("Left").page.items()[1].choose

    def test_its_replay_is_sought_by_stage(self):
        replay = read_replay(FIXTURES / "won.replay")
        result = verify(WARS.rules_of(replay), replay, int).result
        assert (result["winner"], result["cleared"]) == (0, 12)
        sofa = Sofa()
        sofa.session.open(Watching(sofa.session, WARS, replay))
        sofa.press("Space", *"EEEE")
        assert "STAGE 5 OF 12" in sofa.words and "TURN 1 " in sofa.words
        assert "STAGE 4 OF 12" in sofa.press("Q").words
        assert "Cerberus" in sofa.press("V").words
        assert "You ran the gauntlet" in sofa.press("V", "End").play(1).words


class TestCommands:
    def simulated(self, capsys, *flags):
        assert main(["simulate", "wars", "--gauntlet", *map(str, flags)]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    def test_simulate_counts_runs_and_the_stages_that_they_cleared(self, capsys, tmp_path):
        flags = "--look", 1, "--tier", 4, "--hull", "lancer", "--json"
        (totals,) = self.simulated(capsys, *flags, "--games", 2)
        cleared = totals["cleared"]
        assert len(cleared) == 12 and cleared == sorted(cleared, reverse=True) and cleared[0]
        assert totals["wins"] == [cleared[-1], 2 - cleared[-1]] and not totals["unfinished"]
        (first,) = self.simulated(capsys, *flags, "--record", path := tmp_path / "run.replay")
        result = verify(WARS.rules_of(replay := read_replay(path)), replay, int).result
        assert (result["turns"], result["cleared"]) == (first["ticks"], sum(first["cleared"]))

    def test_a_trace_gives_each_stage_as_a_game(self, capsys):
        lines = self.simulated(capsys, "--pilot", "masher", "--seed", 5, "--trace")
        firsts = [line for line in lines if line["turn"] == 0]
        assert [line["stage"] for line in firsts] == list(range(1, len(firsts) + 1)) != [1]
        assert (firsts[0]["rules"], firsts[0]["racers"][0]["shield"]) == ("clear", 5)
        winners = [line["winner"] for line in lines if line["winner"] is not None]
        assert winners == [0] * (len(firsts) - 1) + [1]

    @pytest.mark.parametrize(
        ("flags", "cause"),
        [
            ("--tier 2", "--tier needs --gauntlet"),
            ("--gauntlet --tier 6", "1 to 5"),
            ("--gauntlet --hull gunner", "invalid choice"),
            ("--gauntlet --arena ring", "--arena or --gauntlet"),
            ("--gauntlet --pilot expert", "masher or planner"),
        ],
    )
    def test_wrong_flags_are_refused(self, flags, cause, capsys):
        with pytest.raises(SystemExit, match="2"):
            main(["simulate", "wars", *flags.split()])
        assert cause in capsys.readouterr().err


class TestTour:
    def test_no_rival_scores_in_the_first_15_turns_even_if_you_stand_still(self):
        world = start_world(tour.STAGES[0].options, range(500))
        still = {0: world.board.turn.astype("int8") * 0 + Action.WAIT}
        for turn in range(1, 26):
            world, _ = play_turn(world, still)
            assert turn > 15 or not world.board.gems[:, 1:].any()
        assert world.board.gems[:, 1:].any()

    def test_its_last_challenge_has_its_own_look_and_ending(self):
        options = tour.STAGES[-1].options.as_data()
        sofa = Sofa().play_wars(0, **options)
        assert theme_of(sofa.page.run.report.arena).name == "The Summit"
        assert "THE TOUR IS YOURS" in sofa.pilot().wait(0.1).words
        assert "Run the gauntlet" in sofa.press("Space").words
