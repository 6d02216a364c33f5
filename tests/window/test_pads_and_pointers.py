import time

from game.common.contract import Request
from game.common.player import Player
from game.wars.arenas import arena_for
from game.wars.client.hud.layout import layout_for
from game.wars.gauntlet.run import GauntletRun
from game.wars.match.recording import action_in
from game.wars.match.world import play_turn, start_world
from game.wars.rules.options import options_from
from game.wars.rules.seats import MOST_SEATS
from game.wars.rules.terms import ACTION_NAMES, NOBODY, Action
from game.wars.run import WarsRun
from game.wars.tour import STAGES
from tests.support.desktop import eventually
from tests.support.fights import STANDARD_ROOM
from tests.support.scripts import a_win_with_a_fight, play_until

SMALL = ("play", "wars", "--size", "640x480", "--mute")
BUTTONS = {"forward": "dpup", "back": "dpdown", "left": "dpleft", "right": "dpright"}
BUTTONS |= {"fire": "a", "wait": "x", "parry": "b", "use": "y"}
BUTTONS |= {"sidestep-left": "leftshoulder", "sidestep-right": "rightshoulder"}
AXES = {"forward": ("lefty", -1), "back": ("lefty", 1), "left": ("leftx", -1)}
AXES |= {"right": ("leftx", 1), "fire": ("righttrigger", 1)}


def tap(game, button):
    game.ask(f"pad.button({button!r}, 1)")
    game.ask(f"pad.button({button!r}, 0)")


def flick(game, axis, value):
    game.ask(f"pad.axis({axis!r}, {value})")
    game.ask(f"pad.axis({axis!r}, {-1 if 'trigger' in axis else 0})")


def plug_in(game):
    game.ask("pad.plug_in()")
    game.sees("Pad connected")


def test_a_pad_plays_a_whole_game_though_unplugged_on_the_way(launch):
    seed, actions = play_until(a_win_with_a_fight, options_from(hall=11), within=150)
    game = launch(*SMALL, "--seed", seed, "--hall", 11)
    plug_in(game)
    half = len(actions) // 2
    for action in actions[:half]:
        tap(game, BUTTONS[action])
    game.ask("pad.unplug()")
    game.sees("Pad unplugged")
    assert game.ask("page()") == "Pause"
    plug_in(game)
    tap(game, "a")
    for action in actions[half:]:
        flick(game, *AXES[action]) if action in AXES else tap(game, BUTTONS[action])

    game.until("game.result")
    assert game.ask("played") == actions
    assert game.ask("game.report.winner") == 0
    assert game.ask("max(pad.rumbles)") > 0x8000
    game.sees("HOW IT ENDED")
    eventually(lambda: tap(game, "y") or "Again A" in game.ask("words"))
    tap(game, "a")
    game.until(f"game.seed == {seed + 1}")
    game.sees("↑ ↓ move ← → turn A fire X wait")


def test_a_pad_wins_a_game_of_tactics(launch):
    options, actions = options_from(**STANDARD_ROOM), []
    world = start_world(options, [8], arena_for(options, 8)[0])
    while world.board.winner[0] == NOBODY:  # the planner says what to press
        world, moves = play_turn(world)
        actions.append(ACTION_NAMES[moves[0].outcome.action[0]])
    assert {"parry", "sidestep-left", "sidestep-right"} <= set(actions)
    flags = [f"--{name}={value}" for name, value in STANDARD_ROOM.items()]
    game = launch("play", "wars", *flags, "--seed", 8, "--size", "320x240", "--mute")
    plug_in(game)
    for action in actions:
        tap(game, BUTTONS[action])
    game.until("game.result")
    assert (game.ask("played"), game.ask("game.report.winner")) == (actions, 0)


def test_unplugging_lets_go_of_a_held_step(launch):
    game = launch(*SMALL, "--seed", 1, "--hall", 41)
    plug_in(game)
    game.ask("pad.button('dpup', 1)")
    game.until("played")
    game.ask("pad.unplug()")
    game.sees("Paused")
    steps = game.ask("played")
    game.press("Escape")
    game.sees("Esc menu")
    time.sleep(0.6)  # in which a held step would repeat
    assert game.ask("played") == steps


def test_the_mouse_swipes_clicks_buttons_and_quits(launch, desktop):
    game = launch(*SMALL)
    layout, window = layout_for((640, 480)), desktop.xdotool("getactivewindow").strip()

    def to(x, y):
        return "mousemove", "--window", window, round(x * layout.scale), round(y * layout.scale)

    assert "FIRE" not in game.until("words")
    desktop.xdotool(*to(450, 200), "mousedown", 1, *to(520, 210), *to(600, 210), "mouseup", 1)
    for action in (Action.FIRE, Action.WAIT, Action.LEFT):
        desktop.xdotool(*to(*layout.buttons[action].centre), "click", 1)
    game.until("len(played) == 4")
    assert game.ask("played") == ["right", "fire", "wait", "left"]
    desktop.xdotool(*to(866, 32), "click", 1)
    for page in ("Pause", "Title"):
        game.until(f"page() == {page!r}")
        rows = "(count := len(session.pages[-1].items()))"
        desktop.xdotool(
            *to(*game.ask(f"session.pages[-1].layout({rows}).row(count - 1).centre")), "click", 1
        )
    assert game.ending() == (0, "")


def test_a_finger_swipes_and_taps(launch):
    game = launch(*SMALL)
    game.ask("finger('DOWN', 0.5, 0.5), finger('MOTION', 0.5, 0.3), finger('UP', 0.5, 0.2)")
    layout = layout_for((640, 480))
    x, y = layout.buttons[Action.FIRE].centre
    on_fire = f"{x * layout.scale / 640}, {y * layout.scale / 480}"
    game.ask(f"finger('DOWN', {on_fire}), finger('UP', {on_fire})")
    game.until("played == ['forward', 'fire']")


TO_THE_TOUR = ("dpdown", "dpdown", "dpdown", "dpright", "a")


def test_the_first_challenge_is_won_with_a_pad_alone_and_its_stars_outlast_a_restart(launch):
    def tap(button):
        for is_down in (True, False):
            game.ask(f"pad.button({button!r}, {is_down})")

    game = launch("--size", "160x120", "--mute")
    game.ask("pad.plug_in()")
    for button in (*TO_THE_TOUR, "a"):
        tap(button)
    while True:  # the expert, playing the same seed here, says what to press
        seed = game.until("page() == 'Playing' and [game.seed]")[0]
        run = WarsRun.start(Request(STAGES[0].options, seed), Player())
        while not run.result:
            run.tick(0)
        for command in run.replay().commands[::3]:
            tap(("dpup", "dpdown", "dpleft", "dpright", "a", "x")[command])
        game.sees("Same seed")
        if run.result.deeds.won:
            break
        tap("a")
    game.ask("window.close()")
    game.ending()
    game = launch("--size", "160x120", "--mute")
    game.ask("pad.plug_in()")
    for button in TO_THE_TOUR:
        tap(button)
    game.until("page() == 'TourPage'")
    rows = game.ask("[(item.stars, bool(item.choose)) for item in session.pages[-1].items()[:4]]")
    assert tuple(rows[0][0]) == run.result.deeds.stars
    assert [is_open for _, is_open in rows] == [True, True, True, False]


def test_a_pad_clears_a_stage_and_takes_a_perk_that_a_kill_does_not_undo(launch):
    run = GauntletRun.start(Request(options_from(gauntlet=True), 3), Player())
    while not run.interlude:
        run.tick(0)
    game = launch("play", "wars", "--gauntlet", "--seed", "3", "--size", "160x120", "--mute")
    game.ask("pad.plug_in()")
    for byte in run.replay().commands[::MOST_SEATS]:
        tap(game, BUTTONS[ACTION_NAMES[action_in(byte)]])
    game.sees("Take one")
    perks = eventually(lambda: tap(game, "a") or game.ask("game.standing.perks"))
    game.until("session.store.saves.of('wars')[0].save.state['standing'][4]")
    game.process.kill()
    game = launch("--size", "160x120", "--mute")
    game.ask("pad.plug_in()")
    tap(game, "a")
    game.sees("choose a room")
    assert game.ask("game.standing.perks") == perks
