"""The menus' sounds, and one bank of those and every game's."""

from collections.abc import Iterable

from engine.audio.synth import Synth, Timbre, Wave, with_peak
from engine.frame import Frame
from game.common.contract import Game

_GLASS = Timbre((1, 0.2, 0.05), decay=0.05)


def all_sounds(games: Iterable[Game], synth: Synth) -> dict[str, Wave]:
    """Each is named for its game, or for the menu, so that no two games' can collide."""
    sounds = {
        "menu-move": with_peak(synth.note(784, 0.05, _GLASS), 0.1),
        "menu-choose": with_peak(synth.tune(784, (0, 5), 0.05, 0.14, _GLASS), 0.22),
        "menu-back": with_peak(synth.tune(784, (0, -7), 0.05, 0.12, _GLASS), 0.16),
    }
    for game in games:
        sounds |= {f"{game.name}-{name}": wave for name, wave in game.make_sounds(synth).items()}
    return sounds


def name_sounds(frame: Frame, game: Game) -> Frame:
    """Gives a game's sounds their names in that bank."""
    frame.cues = [cue._replace(name=f"{game.name}-{cue.name}") for cue in frame.cues]
    frame.cues = () if frame.is_silent else frame.cues
    frame.drones = [drone._replace(name=f"{game.name}-{drone.name}") for drone in frame.drones]
    return frame
