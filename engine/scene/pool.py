from collections.abc import Sequence

from engine.scene.mesh import Vec3
from engine.scene.model import Model
from engine.scene.node import Node
from engine.scene.scene import Scene


class Pool:
    """Shows a model in a changing number of places, using the same nodes again."""

    def __init__(self, scene: Scene, model: Model) -> None:
        self.shown: list[Node] = []
        self._scene, self._model = scene, model
        self._nodes = [scene.add(model)]  # so that it is uploaded with the rest, and not mid-game
        self.show([])

    def show(self, poses: Sequence[tuple[Vec3, float]]) -> None:
        """Each is a position and a heading."""
        self._nodes += (self._scene.add(self._model) for _ in poses[len(self._nodes) :])
        self.shown = self._nodes[: len(poses)]
        for node, (position, heading) in zip(self.shown, poses, strict=True):
            node.position, node.heading, node.visible = position, heading, True
        for node in self._nodes[len(poses) :]:
            node.visible = False
