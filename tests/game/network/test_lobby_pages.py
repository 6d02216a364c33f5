"""The lobby's pages, in the real session."""

from msgspec.structs import replace

from engine.input.events import FocusLost, PadLost, Press, Typed
from game.wars.match.lobby import BETWEEN_ROUNDS
from game.wars.rules.options import options_from
from tests.game.network.test_guest import client_of, hosted, joined, reaches, until
from tests.support.network import Host
from tests.support.shell import Sofa


def two_friends(home, *chosen):
    (home / "settings.toml").write_text("\n".join(["[setup.wars]", *chosen]))
    return Sofa().choose("With friends").press("W")


def test_space_starts_the_game_and_seats_nobody():
    sofa = Sofa().choose("With friends").press("Space")
    assert len(sofa.page.picks) == 1 and "A friend must press" in sofa.words


def test_friends_at_one_screen_have_names_hulls_and_shields_in_tactics_and_last(home):
    sofa = two_friends(home).choose("Player 2", "Name").send(Typed("Zoë")).press("Return")
    sofa.select("Hull").press("Left").select("Shield").press("Right", "Right", "Right", "Escape")
    assert "Zoë Warden +2" in sofa.words
    options = sofa.choose("Start").page.run.options
    assert (options.style, options.rules, options.full_shields[:2]) == ("tactics", "last", (3, 4))
    assert sofa.page.run.client.names[:2] == ("Player 1", "Zoë")
    sofa.play(3).quit()
    assert Sofa().choose("Continue").page.run.options == options


def test_a_series_at_one_screen_pauses_for_its_menu_and_goes_on_to_its_awards(home):
    sofa = two_friends(home, "series = 2", 'playlist = "listed"', "to = 1").choose("Start")
    lobby = sofa.session.pages[1].room._lobby
    turn = sofa.play(3).send(FocusLost()) and lobby.match.turn
    assert sofa.play(2).page.title == "Paused" and lobby.match.turn == turn > 1
    sofa.choose("Resume")
    while not lobby.series.is_decided:
        for _ in lobby.match.play_out():
            sofa.wait(0)
        until(sofa, lambda: client_of(sofa).ending.recap and not sofa.page.room._recap)
        if not lobby.series.is_decided:
            assert f"Round {lobby.series.rounds + 1} starts in" in sofa.wait(7).words
            assert "THE SERIES: FIRST TO 2" in sofa.words
            sofa.wait(BETWEEN_ROUNDS).wait(0)
    assert "WINS The series, in" in sofa.wait(6).words
    awards = [row.deed for row in client_of(sofa).ending.standings.rows[:2]]
    assert all(award and award in sofa.wait(6).words for award in awards)
    assert len(sofa.quit().session.store.replay_names()) == lobby.series.rounds


def test_no_two_keys_take_a_guest_out_of_the_lobby():
    with Host("--seats", "guest,guest") as host:
        sofa = joined(host.address)
        until(sofa, lambda: "I am ready" in sofa.labels)
        lobby, keys = sofa.page, ("Up", "Down", "Return", "Space", "Escape", "W")
        for pair in ((first, second) for first in keys for second in keys):
            lobby.selected = 0
            assert lobby in sofa.press(*pair).session.pages and len(lobby.picks) == 1
            sofa.session.return_to(lobby)
        assert sofa.choose("Leave", "Leave").page is sofa.session.title


def test_two_at_a_guests_screen_fly_their_own_ships_and_have_them_back_after_a_restart():
    sofa = Sofa()
    room = hosted(sofa, options_from(seats="player,guest,guest", pace="turns"))
    guest = joined(room.address, name="Ada")
    until(guest, lambda: "Add a player here" in guest.labels)
    guest.choose("Add a player here").press("W").press("Space")
    until(sofa, lambda: "Ada 2 Guest Ready Ada Guest Ready" in sofa.words)
    reaches(sofa.choose("Start"), "Online").press("X")
    before = [report.you.facing for report in client_of(reaches(guest, "Online")).reports]
    guest.press("D", "Left", "2")
    until(sofa, lambda: "Ada 2: Nice shot!" in sofa.words and client_of(sofa).reports[0].turn == 2)
    guest.quit()
    until(sofa, lambda: sofa.words.count("stand-in") >= 2)
    again = reaches(joined(room.address), "Online")
    assert [r.you.facing for r in client_of(again).reports] == [
        (before[0] + 1) % 4,
        (before[1] + 3) % 4,
    ]
    assert [keys.controls.device for keys in client_of(again).keys] == ["wasd", "arrows"]
    again.press("Escape").choose("Pause")
    until(sofa, lambda: "Ada 2 has paused the game" in sofa.words)
    sofa.press("Escape").choose("Resume")
    until(again, lambda: "paused" not in again.words)
    again.quit(), sofa.quit()


def test_a_game_at_one_screen_rests_in_its_pause_menu(home):
    assert two_friends(home).choose("Start").play(1).press("Escape").play(6).is_still


def test_wins_and_names_stay_with_people_who_come_and_go_at_one_screen(home):
    (home / "settings.toml").write_text("[setup.wars]\nseries = 9")
    sofa = Sofa().choose("With friends").send(Press("pad:a", 1)).choose("Start")
    lobby = sofa.session.pages[1].room._lobby
    lobby.match.history = replace(lobby.match.history, wins=(2, 3, 0, 0))
    sofa.play(0.1).press("Escape").choose("Back to the lobby").press("Return").play(0.1)
    sofa.press("W").send(PadLost(True, 1)).send(Press("pad:a", 1)).play(0.1)
    people = {p.pick.device: (p.name, p.wins) for p in lobby.company.own.people}
    assert people == {"arrows": ("Player 1", 2), "pad1": ("Player 2", 3), "wasd": ("Player 3", 0)}


def test_a_guest_is_told_when_there_is_no_seat_for_a_friend_and_keeps_its_own():
    sofa = Sofa()
    room = hosted(sofa, options_from(seats="player,guest"))
    guest = joined(room.address, name="Ada")
    until(guest, lambda: "Add a player here" in guest.labels)
    guest.choose("Add a player here").press("W")
    until(guest, lambda: "There is no seat" in guest.words)
    assert (
        [pick.name for pick in guest.page.picks]
        == ["Ada"]
        == list(guest.page.room.roster.names[1:])
    )
    guest.quit(), sofa.quit()
