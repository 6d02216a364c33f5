"""Fixed ticks, held keys, an emitter that follows a node, and a sound placed where it is.

    python examples/fountain.py

The left and right arrows move the fountain, and Space rings it.
"""

import numpy as np

from engine import loop
from engine.audio.placing import Cue
from engine.audio.synth import Synth, Timbre, Wave, with_peak
from engine.colour import Colour
from engine.frame import Frame, View
from engine.host.speaker import Speaker
from engine.host.window import Window
from engine.input.events import Event, Press
from engine.input.held import Held
from engine.rect import Rect, Size
from engine.scene.camera import Camera
from engine.scene.particles import Emitter, Look
from engine.scene.scene import Scene
from engine.ticks import Ticker

RATE, SPEED, DROPS = 60, 3, 400


def make_sounds(synth: Synth) -> dict[str, Wave]:
    return {"bell": with_peak(synth.note(880, 1, Timbre((1, 0.3, 0.1), decay=0.3)), 0.4)}


class Example:
    finished = False

    def __init__(self) -> None:
        self._scene, self._held, self._ticker = Scene(), Held(), Ticker(RATE)
        self._spout = self._scene.add()
        self._last_x = self._x = 0.0
        luck = np.random.default_rng(0)
        drops = Emitter(
            Look.BALL,
            start_delay=0,
            loop_time=2,
            delay=luck.uniform(0, 2, DROPS),
            life=2,
            origin=(0, 0, 0),
            velocity=luck.normal((0, 4, 0), 0.35, (DROPS, 3)),
            colour=luck.uniform((0.1, 0.5, 0.9), (0.5, 0.9, 1), (DROPS, 3)),
            size=0.08,
        )
        drops.gravity = 4
        self._scene.add_particles(drops, parent=self._spout)

    def resting(self, now: float) -> bool:
        return False

    def handle(self, event: Event, now: float) -> None:
        self._held.handle(event)
        self.finished |= event == Press("key:Escape")

    def frame(self, now: float, size: Size) -> Frame:
        held, cues = self._held, []
        for _ in range(self._ticker.due(now)):
            push = held.amount(["key:right"]) - held.amount(["key:left"])
            self._last_x, self._x = self._x, self._x + push * SPEED / RATE
            if held.tapped(["key:space"]):
                cues.append(Cue("bell", right=self._x, ahead=2))
            held.settle()
        self._spout.position = (self._last_x + (self._x - self._last_x) * self._ticker.blend, 0, 0)
        view = View(self._scene, Camera((0, 1.2, 4)), Rect(0, 0, *size))
        return Frame(now, [view], background=Colour.hex(0x101830), cues=cues)


if __name__ == "__main__":
    speaker = Speaker(make_sounds)
    loop.run(Example(), Window("Fountain", (960, 540), fullscreen=False), speaker)
    speaker.close()
