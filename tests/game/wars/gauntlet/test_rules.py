"""Each perk, boss and rule of a stage, on boards that are drawn as text."""

from pathlib import Path

import pytest

from game.wars.gauntlet.perks import PERKS
from tests.support.stages import StageFight

# By perk: a board, the ships that are locked on it, the turns, and the last one's hits.
HITS = {
    "Broadside": (". 1v.\n2>0^.\n. 3^.", [], ["fire"], "bolt 2, bolt 3, bolt 1"),
    "Wing guns": ("1v. 2v\n. . D\n. 0^.", [], ["fire"], "bolt 1"),
    "Strafe": (". 1^\n. .\n0^.", [], ["sidestep-right"], "bolt 1"),
    "Swivel": ("0^. 1^", [], ["right"], "bolt 1"),
    "Parting shot": ("1<. 0<.", [], ["back"], "bolt 1"),
    "Lunge": ("0>. 1>", [], ["forward"], "blade 1"),
    "Wing blades": (". 1^\n0>.\n. 2v", [], ["forward"], "blade 1, blade 2"),
    "Minelayer": (". 0>. 1<", [], ["back forward"], "mine 1"),
    "Hammer": ("0>1>.", [], ["fire"], "bolt 1, push 1"),
    "Jammer": ("0>. 1<", [1], ["fire"], "bolt 1"),
    "Backstab": ("0>. 1^", [], ["fire"], "bolt 1, bolt 1"),
    "Braced": ("0>. 1^", [], ["wait"] * 3 + ["fire"], "bolt 1, bolt 1"),
    "Arc": ("0>1^. 2^\n. . 3^.", [], ["fire"], "bolt 1, arc 3"),
    "Crossfire": ("1>. 2^\n. 0^.", [1], ["wait"], "bolt 2, bolt 2"),
    "Stunning parry": ("0>. 1<", [1], ["parry"], "parry 1, parry 1"),
    "Nova": ("0>. 1^2^", [], ["parry"], "arc 1"),
    "Quick parry": ("0>. 1<", [1], ["parry", "wait", "wait", "wait", "parry"], "parry 1"),
}
# The same for those that a wreck sets off, where the first ship has one shield.
WRECKS = {
    "Second wind": ("0>1^2^", [], ["fire", "fire"], "bolt 2"),
    "Volatile": ("0>1^. 2^3^", [], ["fire"], "bolt 1, wreck 2"),
    "Dread": ("0>1^2<", [2], ["fire"], "bolt 1"),
    "Harpoon": ("0>1^2^", [], ["fire", "use"], "blade 2"),
}


def hits_of(fight):
    return ", ".join(f"{by} {victim}" for _, by, victim in fight.hits)


@pytest.mark.parametrize("perk", HITS | WRECKS)
def test_a_perk_does_what_it_says_and_nothing_does_so_without_it(perk):
    drawing, locked, turns, hits = (HITS | WRECKS)[perk]
    shields = {1: 1} if perk in WRECKS else {}
    with_it, without = (
        StageFight(drawing, locked=locked, shields=shields, perks=perks).play(*turns)
        for perks in ([perk], [])
    )
    assert hits_of(with_it) == hits != hits_of(without)


def test_every_perk_is_tried_here():
    assert set(PERKS) == {*HITS, *WRECKS, "Mirror", "Tractor"} and len(PERKS) >= 18


@pytest.mark.parametrize(("hull", "by"), [("lancer", "beam"), ("bomber", "shell")])
def test_a_mirror_sends_back_what_no_other_parry_does(hull, by):
    for perks, hits in (["Mirror"], "parry 1"), ([], f"{by} 0"):
        fight = StageFight("0>. 1<", ships=f"{hull} 2", perks=perks)
        assert hits_of(fight.play("wait", "parry")) == hits


def test_a_tractor_takes_the_gem_from_afar_and_out_of_reach():
    for perks, winner in (["Tractor"], 0), ([], None):
        fight = StageFight("0>. . *\n# # # 1v", has_gem=True, perks=perks)
        assert fight.play("forward").shown.winner == winner


def test_a_perks_shot_is_never_fired_into_a_parry_or_a_drum():
    fight = StageFight("1v. .\n. . .\n. 0^D", ships="scout 3", perks=["Strafe", "Broadside"])
    assert not fight.play("fire parry").hits and fight.shown.drums != (None,)
    fight.board.has_fired[:] = False
    assert not fight.play("sidestep-left").hits and not fight[0].hot


def test_a_perks_beam_is_held_if_it_would_go_on_to_a_drum():
    for drawing, hits in ("D .\n1>.\n. 0^", ""), (". .\n1>.\n. 0^", "beam 1"):
        fight = StageFight(drawing, hull="lancer", perks=["Strafe"])
        assert hits_of(fight.play("sidestep-left")) == hits


@pytest.mark.parametrize("drawing", ["0>1^2^. . .", "0>2^1^. . ."])
def test_a_hammer_knocks_back_all_in_a_beam_whatever_their_seats(drawing):
    fight = StageFight(drawing, hull="lancer", perks=["Hammer"]).play("fire")
    assert (hits_of(fight), {fight[1].x, fight[2].x}) == ("beam 1, beam 2", {4, 5})


def test_a_minelayer_is_safe_from_its_own_mines():
    fight = StageFight(". 0>\n# #\n1v.", perks=["Minelayer"]).play("back", "forward")
    assert fight.shown.mines == ((2, 1),) and not fight.hits


class TestBosses:
    OPEN = ". . . . .\n. . . . .\n. . 1v. .\n. . . . .\n. 0^. . ."

    @pytest.mark.parametrize(
        ("boss", "shield", "danger"),
        [
            ("cerberus", 8, "24 25 44 45"),
            ("cerberus", 4, "24 25 34 35 44 45"),
            ("argus", 8, "13 23 31 32 34 35 43 53"),
            ("argus", 4, "12 13 22 23 24 25 31 32 34 35 41 42 43 44 53 54"),
            ("typhon", 8, "15 25 35"),
        ],
    )
    def test_each_has_its_pattern_which_changes_at_half_shield(self, boss, shield, danger):
        fight = StageFight(self.OPEN, ships=f"{boss} 8", shields={1: shield}, locked=[1])
        fight.board.shelling[0, 1] = fight.board.squares[0, 0]
        assert " ".join(f"{x}{y}" for x, y in fight.danger) == danger

    def test_a_wounded_typhon_leaves_one_way_out(self):
        drawing = ". 1v.\n. . .\n. 0^.\n. . ."
        for move, hits in ("forward", ""), ("back", "shell 0"), ("sidestep-left", "shell 0"):
            fight = StageFight(drawing, ships="typhon 8", shields={1: 4})
            assert hits_of(fight.play("wait", move)) == hits

    def test_it_drops_a_lock_rather_than_make_an_attack_that_was_not_shown(self):
        fight = StageFight(". 1v.\n. . .\n. 0^.", ships="cerberus 8", shields={1: 5}, locked=[1])
        assert (2, 3) not in fight.danger
        assert hits_of(fight.play("fire")) == "bolt 1" and not fight[1].aimed
        assert hits_of(fight.play("wait", "wait")) == "bolt 0"

    def test_it_rests_after_an_attack_and_no_jammer_stops_it(self):
        fight = StageFight("0>. 1<", ships="argus 10", locked=[1], perks=["Jammer"])
        assert hits_of(fight.play("fire")) == "bolt 1, beam 0"
        assert [fight.play("wait")[1].aimed for _ in range(3)] == [False, False, True]

    def test_its_escort_falls_with_it(self):
        fight = StageFight("0>. 1^2^", ships="argus 10", shields={1: 1}).play("fire")
        assert (hits_of(fight), fight.shown.winner) == ("bolt 1, wreck 2", 0)


class TestStages:
    def test_to_fall_with_the_last_ship_is_to_lose(self):
        fight = StageFight(". 1v\n0>D", shields={0: 1, 1: 1}).play("fire")
        assert fight.shown.winner == 1

    def test_only_you_can_take_the_gem_and_no_ship_need_be_left(self):
        fight = StageFight("0>. * 1<", has_gem=True, turn=4, shields={1: 1})
        assert fight.play("wait forward", "fire").shown.winner is None
        assert fight.play("forward", "forward", "wait", "wait").shown.winner is None
        assert fight.play("wait").shown.winner == 0

    def test_a_ship_lands_a_turn_after_its_square_is_shown_in_the_seat_of_a_wreck(self):
        fight = StageFight("0>1^. . . *", has_gem=True, arrivals=3, shields={1: 1})
        assert not fight.play("fire").danger
        (square,) = fight.play("wait").danger
        assert not fight[1].shield
        assert (fight.play("wait")[1].place, fight[1].shield, fight[1].aimed) == (square, 3, False)

    def test_whoever_stands_there_is_hit_and_keeps_it_off(self):
        fight = StageFight("0>. 1^. *", has_gem=True, arrivals=9, shields={1: 0})
        fight.board.arriving[0, 0] = 1
        assert hits_of(fight.play("forward")) == "arrival 0" and not fight[1].shield

    def test_the_edge_closes_on_its_rooms_own_turn(self):
        fight = StageFight("0v. .\n. 1^.\n. . .", turn=39)
        assert [hits_of(fight.play("wait")) for _ in range(2)] == ["", "edge 0"]


def test_the_manual_gives_each_perk_in_its_own_words():
    manual = (Path(__file__).parents[4] / "docs" / "gauntlet.md").read_text("utf-8")
    assert all(f"| {p.name} | {p.about} |".replace("’", "'") in manual for p in PERKS.values())
