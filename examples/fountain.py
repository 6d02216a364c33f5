"""Particles, and a sound that comes from a place. The arrows move the fountain; Space rings it."""

import numpy as np

from engine import App, Camera, Label, Particles, Sound, run

DROPS_A_SECOND, LIFE, SPEED = 200, 2, 3


class Fountain(App):
    camera = Camera((0, 1.2, 4))
    background = (0.06, 0.09, 0.19)

    def __init__(self) -> None:
        self.sounds = {"bell": Sound(880, ring=1)}
        self.labels = [Label("← and → move it, and Space rings it")]
        self.drops = self.scene.add_particles(Particles(LIFE * DROPS_A_SECOND, "ball", gravity=4))
        self.x, self.luck = 0.0, np.random.default_rng(0)

    def update(self, now: float) -> None:
        self.x += self.keys.axis("key:Left", "key:Right") * SPEED * self.dt
        if self.keys.tapped("key:Space"):
            self.play("bell", at=(self.x, 0, 0))
        count = self.luck.poisson(DROPS_A_SECOND * self.dt)
        self.drops.emit(
            count,
            origin=(self.x, 0, 0),
            velocity=self.luck.normal((0, 4, 0), 0.35, (count, 3)),
            born=now,
            life=LIFE,
            colour=self.luck.uniform((0.1, 0.5, 0.9), (0.5, 0.9, 1), (count, 3)),
            size=0.08,
        )


if __name__ == "__main__":
    run(Fountain())
