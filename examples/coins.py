"""A whole game: steer the block with W, A, S and D, and collect the coins."""

import math

from engine import App, Camera, Label, Sound, run, shapes


class Coins(App):
    def __init__(self) -> None:
        self.sounds, self.labels = {"coin": Sound(988, (0, 5))}, [Label("")]
        self.scene.add(shapes.grid(12), colour=(0.2, 0.4, 0.9))
        self.player = self.scene.add(shapes.block(0.6), colour=(0.3, 0.9, 1), position=(0, 0.3, 0))
        coin, ring = shapes.ball(0.15), [(4 * math.sin(n), 0.3, 4 * math.cos(n)) for n in range(6)]
        self.coins = [self.scene.add(coin, colour=(1, 0.8, 0.1), position=at) for at in ring]

    def update(self, now: float) -> None:
        right, back = self.keys.axis("key:A", "key:D"), self.keys.axis("key:W", "key:S")
        self.player.position += (4 * right * self.dt, 0, 4 * back * self.dt)
        self.camera = Camera(self.player.position + (0, 7, 6), pitch=-0.9)
        for coin in [c for c in self.coins if math.dist(c.position, self.player.position) < 0.6]:
            self.coins.remove(coin)
            coin.remove()
            self.play("coin")
        self.labels[0].text = f"Coins left: {len(self.coins)}" if self.coins else "You win!"


if __name__ == "__main__":
    run(Coins())
