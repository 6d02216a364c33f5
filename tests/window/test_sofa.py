"""From launch to Continue, on one device alone."""

import json
import signal

import pytest

from tests.window.test_pads_and_pointers import plug_in, tap

PAD = {"Up": "dpup", "Down": "dpdown", "Left": "dpleft", "Right": "dpright", "Return": "a"}
PAD |= {"Escape": "b", "pause": "start", "wait": "x"}
KEYS = {"pause": "Escape", "wait": "x"}


class Player:
    def __init__(self, launch, device):
        self.game, self._device = launch("--size", "640x480", "--mute"), device
        if device == "pad":
            plug_in(self.game)

    def press(self, *names):
        for name in names:
            tap(self.game, PAD[name]) if self._device == "pad" else self.game.press(
                KEYS.get(name, name)
            )

    def select(self, label):
        while (row := self.game.ask("row()")) != label:
            lines = self.game.ask("[[i.label for i in line] for line in session.title.lines()]")
            self.press("Right" if any({row, label} <= set(line) for line in lines) else "Down")
            self.game.until(f"row() != {row!r}")

    def open(self, label, page):
        self.select(label)
        self.press("Return")
        self.game.until(f"page() == {page!r}")


@pytest.mark.parametrize("device", ["keys", "pad"])
def test_setup_play_pause_options_quit_and_continue(launch, device):
    player = Player(launch, device)
    player.open("Maze Wars", "SetupPage")
    player.select("Ships")
    player.press("Left")
    player.open("How to play", "Guide")
    player.open("Back", "SetupPage")
    player.open("Start", "Playing")
    player.press("Up", "Right", "wait", "Left", "pause")
    player.game.until("page() == 'Pause'")
    player.open("Options", "OptionsMenu")
    player.open("Sound and comfort", "SoundAndComfort")
    player.press("Left", "Escape", "Escape")
    player.game.until("page() == 'Pause'")
    left_at = player.game.ask("played, game.state(), game.replay().options['difficulty']")
    player.open("Leave", "Title")
    player.select("Quit")
    player.game.ask("pad.button('a', 1)") if device == "pad" else player.press("Return")
    assert player.game.ending() == (0, "")

    player = Player(launch, device)
    player.open("Continue", "Playing")
    assert player.game.ask("played, game.state(), game.replay().options['difficulty']") == left_at
    assert left_at[::2] == [["forward", "right", "wait", "left"], "easy"]
    assert player.game.ask("session.player.settings.volume") == 95


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGINT])
def test_sixty_fast_taps_are_sixty_turns_even_if_a_signal_follows(launch, mazewars, home, sent):
    recording = home / "taps.replay"
    game = launch("play", "wars", "--seed", 1, "--size", "640x480", "--mute", "--record", recording)
    game.press(*["a", "w", "d", "x"] * 15)
    game.process.send_signal(sent)
    game.ending()
    verdict = json.loads(mazewars("replay", recording, "--verify", "--json").stdout)
    assert (verdict["ticks"], verdict["verified"], verdict["result"]) == (60, True, None)
    assert json.loads((home / "saves/wars.json").read_text())["state"]["board"]["turn"] == 61


def test_replay_opens_the_viewer(launch, mazewars, home):
    mazewars("simulate", "wars", "--hall", 11, "--record", home / "a.replay")
    game = launch("replay", home / "a.replay", "--size", "640x480", "--mute")
    game.until("page() == 'Watching' and session.pages[-1].viewer.tick > 1")
    game.press("Escape")
    game.until("page() == 'Title'")
    assert game.ask("window.ctx.error") == "GL_NO_ERROR"
