"""Each rule of docs/tactics.md, on a board that shows it."""

import pytest

from tests.support.fights import Fight

DUEL = """
    . . . . .
    0>. . . 1<
    . . . . .
"""
TWO = {"seats": "player,player"}


def padded(row):
    """With an empty row on each side."""
    empty = " ".join("." * len(row[::2]))
    return f"{empty}\n{row}\n{empty}"


class TestMoves:
    def test_a_sidestep_keeps_your_facing(self):
        assert Fight(DUEL).play("sidestep-left")[0][:3] == (1, 1, 1)
        assert Fight(DUEL).play("sidestep-right")[0][:3] == (1, 3, 1)

    def test_an_attack_leaves_the_gun_hot_for_one_move(self):
        fight = Fight(DUEL, **TWO)
        shields = [fight.play("fire")[1].shield for _ in range(3)]
        assert (shields, fight[0].hot) == ([2, 2, 1], True)

    @pytest.mark.parametrize(
        ("hull", "move"),
        [("scout", "back"), ("scout", "use"), ("warden", "sidestep-left"), ("lancer", "parry")],
    )
    def test_a_move_that_cannot_be_made_is_a_wait(self, hull, move):
        fight = Fight(DUEL, hulls=f"{hull},scout", **TWO).play(move)
        assert (fight.moves[0].outcome.action[0], fight.events) == (5, [])

    def test_a_red_crate_mends_one_and_is_not_replaced_in_last(self):
        fight = Fight("0>+ # 1<\n. . . .", shields={0: 1}).play("forward")
        assert (fight[0].shield, fight.shown.crates[0]) == (2, None)

    def test_only_a_player_takes_gear_and_it_replaces_the_last(self):
        assert Fight("0>g # 1<\n. . . .", gear="mine").play("forward")[0].gear == 4
        fight = Fight("0># g 1<\n. . . .").play("wait forward")
        assert (fight[1].gear, fight.shown.crates[-1]) == (0, (3, 1))


class TestLocks:
    def test_a_ship_locks_attacks_and_cools(self):
        fight = Fight(DUEL)
        turns = [(fight.play("wait")[1].aimed, fight[0].shield) for _ in range(4)]
        assert turns == [(True, 3), (False, 2), (True, 2), (False, 1)]

    def test_it_attacks_in_no_other_way_and_cannot_do_otherwise(self):
        assert Fight(DUEL).play("wait fire").hits == []
        assert Fight(DUEL, locked=[1]).play("wait sidestep-left").hits == [(1, "bolt", 0)]

    def test_it_hits_whoever_is_there_and_a_team_mate_scores_nothing(self):
        fight = Fight(padded("2^0>. 1<"), teams="1,2,2", shields={2: 1}).play("wait")
        assert fight.danger == [(1, 2), (2, 2), (3, 2)]
        assert (fight.play("sidestep-left").hits, fight[1].kills) == ([(1, "bolt", 2)], 0)

    def test_only_its_destruction_stops_it(self):
        assert Fight(DUEL, locked=[1]).play("fire")[0].shield == 2
        assert Fight(DUEL, locked=[1], shields={1: 1}).play("fire")[0].shield == 3

    @pytest.mark.parametrize("row", ["0>D 1<", "0>2^1<"])
    def test_a_drum_or_a_team_mate_in_front_prevents_one(self, row):
        assert not Fight(padded(row), teams="1,2,2" if "2" in row else None).play("wait")[1].aimed


class TestParries:
    @pytest.mark.parametrize("hull", ["scout", "rammer"])
    @pytest.mark.parametrize("facing", "^>v<")
    def test_it_sends_a_bolt_or_a_ram_back_from_any_side(self, hull, facing):
        fight = Fight(f"0{facing}. . 1<", hulls=f"scout,{hull}", locked=[1])
        assert fight.play("parry").hits == [(0, "parry", 1)]

    def test_a_players_covers_one_turn_and_rests_for_five_moves(self):
        fight = Fight(DUEL, **TWO).play("parry")
        assert fight.play("wait fire").hits == [(1, "bolt", 0)]
        made = [fight.play("parry").moves[0].after.parry_in[0, 0] for _ in range(4)]
        assert (made[-1], fight.play("parry")[0].parry_in) == (0, 5)

    def test_live_it_covers_the_next_turn_too(self):
        fight = Fight(DUEL, pace="live", **TWO)
        assert fight.play("parry", "wait fire").hits == [(0, "parry", 1)]
        assert Fight(DUEL, pace="live", **TWO).play("parry", "", "wait fire")[0].shield == 2

    def test_a_ships_lasts_until_its_next_move_and_it_does_not_lock(self):
        fight = Fight(DUEL).play("wait parry")
        assert (fight[1].is_parrying, fight[1].aimed) == (True, False)
        assert (fight.play("fire").hits, fight[1].is_parrying) == ([(1, "parry", 0)], False)

    def test_it_cannot_be_parried_back(self):
        fight = Fight(DUEL, pace="live", **TWO).play("parry", "fire parry")
        assert fight.hits == [(1, "parry", 0)]


class TestHulls:
    def test_a_rammer_charges_six_and_stops_beside_what_it_hits(self):
        rams = {"hulls": "rammer,scout", **TWO}
        near, far = (Fight(f"0>{'. ' * gap}1^", **rams).play("fire") for gap in (5, 6))
        assert (near.hits, near[0].x, far.hits, far[0].x) == ([(0, "ram", 1)], 6, [], 7)

    def test_a_mine_stops_a_rammer_and_it_takes_no_crate(self):
        fight = Fight(". 0>. . 1<", gear="mine", hulls="scout,rammer").play("use", "back")
        assert (fight.hits, fight[1].x) == ([(0, "mine", 1)], 2)
        fight = Fight("0>. + 1^", hulls="rammer,scout", shields={0: 1}).play("fire")
        assert (fight[0].x, fight[0].shield) == (3, 1)

    def test_a_beam_goes_through_everything_and_any_parry(self):
        fight = Fight(padded("0>1^. D . 2^"), hulls="lancer,scout,scout").play("wait parry parry")
        assert fight.play("fire").hits == [(0, "beam", 1), (0, "beam", 2)]
        assert fight.shown.drums == (None,)

    def test_a_wardens_front_turns_bolts_unless_it_is_hot_or_camping(self):
        warden = {"hulls": "scout,warden", **TWO}
        assert [e.kind for e in Fight(DUEL, **warden).play("fire").events] == ["attack", "glance"]
        for before in (["wait left"], ["wait fire"], ["wait"] * 8):
            assert Fight(DUEL, **warden).play(*before, "fire").hits == [(0, "bolt", 1)]

    def test_a_bomber_shells_a_square_within_four_over_any_wall(self):
        bomber = {"hulls": "scout,bomber"}
        fight = Fight("0>. # . 1>\n. . . . .", **bomber).play("wait")
        assert (fight.danger, fight.play("parry").hits) == ([(1, 1)], [(1, "shell", 0)])
        assert fight.play("wait", "forward").hits == []
        assert not Fight("0>. . . . 1>", **bomber).play("wait")[1].aimed


class TestGear:
    def test_a_mine_hits_the_next_to_arrive_even_you(self):
        fight = Fight("0>. # 1^\n. . . .", gear="mine").play("use", "forward")
        assert (fight.hits, fight[0].gear, fight.shown.mines) == ([], 0, ((1, 1),))
        assert (fight.play("back").hits, fight.shown.mines) == ([(0, "mine", 0)], ())

    def test_a_mine_also_hits_a_rival_that_comes_beside_it(self):
        assert Fight("0^. 1<", gear="mine").play("use forward").hits == [(0, "mine", 1)]
        mate = Fight("0^. 1<# 2^\n. . . . .", gear="mine", teams="1,1,2")
        assert mate.play("use forward").hits == []

    def test_a_blink_goes_through_anything_to_a_free_square(self):
        assert Fight("0># . 1^\n. . . .", gear="blink").play("use")[0].x == 3
        assert Fight("0>. 1^", gear="blink").play("use")[0].gear == 2

    def test_a_hook_swaps_and_the_lock_holds_as_your_doing(self):
        fight = Fight(padded("2^0>. 1<"), gear="hook", locked=[1]).play("use")
        assert (fight[0][:3], fight[1][:3]) == ((4, 2, 1), (2, 2, 3))
        assert fight.hits == [(0, "bolt", 2)]

    def test_a_pulse_pushes_three_squares_and_hits_what_is_stopped_short(self):
        below = "\n. . . . . ." * 3
        fight = Fight(f"# 2^. . . .\n. 0>1^. . .\n. D . . . .{below}", gear="pulse").play("use")
        assert (fight.hits, fight[1].x, fight.shown.drums) == ([(0, "push", 2)], 6, ((2, 6),))
        fight = Fight("0>1^. #", gear="pulse").play("use")
        assert (fight.hits, fight[1].x) == ([(0, "push", 1)], 3)


class TestFixtures:
    def test_drums_burst_in_a_chain_for_whoever_began_it(self):
        fight = Fight("0>. D .\n. . D 1^").play("fire")
        assert (fight.hits, fight.shown.drums) == ([(0, "drum", 1)], (None, None))

    def test_the_danger_holds_each_burst_that_a_lock_could_start(self):
        fight = Fight("D 0>1<\nD . .\n. . .", locked=[1])
        assert fight.danger == [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2)]

    def test_a_vent_glows_and_hits_on_every_sixth_turn(self):
        fight = Fight("0>V # 1^\n. . . .", turn=4).play("forward")
        assert (fight.danger, fight.play("wait").hits) == ([], [])
        assert (fight.danger, fight.play("wait").hits) == ([(2, 1)], [(-1, "vent", 0)])

    def test_a_death_by_a_vent_goes_to_the_last_rival_that_hit(self):
        fight = Fight("0>V . 1<", turn=5, shields={0: 2}, **TWO).play("forward fire", "wait")
        assert (fight.hits, fight[1].kills) == ([(1, "vent", 0)], 1)


class TestSeveralPlayers:
    def test_parries_come_first_then_steps_and_then_attacks(self):
        for turn in (1, 2):
            assert Fight(DUEL, turn, **TWO).play("fire parry").hits == [(1, "parry", 0)]
            assert Fight(DUEL, turn, **TWO).play("fire sidestep-left").hits == []

    @pytest.mark.parametrize(("turn", "winner"), [(1, 0), (2, 1)])
    def test_one_that_is_destroyed_first_loses_its_move(self, turn, winner):
        fight = Fight(DUEL, turn, shields={0: 1, 1: 1}, rules="hunt", **TWO).play("fire fire")
        assert fight.hits == [(winner, "bolt", 1 - winner)]

    def test_you_come_back_whole_and_cool_with_no_gear(self):
        fight = Fight(DUEL, gear="mine", shields={0: 1}, rules="hunt", locked=[1]).play("fire")
        you = fight[0]
        assert (you.deaths, you.shield, you.hot, you.gear, you.parry_in) == (1, 3, False, 0, 0)

    def test_a_kill_in_plunder_steals_a_gem(self):
        fight = Fight("0>. 1^\n. . *", rules="plunder", shields={1: 1})
        fight.board.gems[0, 1] = 2
        assert [racer.gems for racer in fight.play("fire").shown.racers] == [1, 1]


class TestLast:
    def test_the_winner_is_the_first_seat_of_the_last_side(self):
        fight = Fight("1^. 2>0^", teams="1,2,2", shields={0: 1}, locked=[2]).play("wait")
        assert (fight.shown.winner, fight[0].shield) == (1, 0)

    def test_if_the_last_go_at_once_most_hits_win(self):
        for dealer in (0, 1):
            fight = Fight("0^1^", turn=60, shields={0: 1, 1: 1})
            fight.board.hits_dealt[0, dealer] = 1
            assert fight.play("wait").shown.winner == dealer

    def test_the_edge_takes_a_ring_every_third_turn_from_sixty(self):
        floor = "\n".join(["0^. . . .", *[". . . . ."] * 3, ". . . . 1v"])
        sizes = [len(Fight(floor, turn).danger) for turn in (59, 60, 62, 63, 66)]
        assert sizes == [0, 16, 16, 24, 25]
        assert Fight(floor, 60).play("wait").hits == [(-1, "edge", 0), (-1, "edge", 1)]
