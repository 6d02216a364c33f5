"""Everything that a camera can see."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct, structs

from engine.colour import BLACK, WHITE, Colour, ColourLike
from engine.scene.chunks import Chunks
from engine.scene.mesh import Mesh
from engine.scene.model import Batch, Instances, Model, Shape
from engine.scene.node import Node, NodeBatch, refresh_nodes
from engine.scene.particles import Particles
from engine.scene.vector import Vec3, Vector, finite
from engine.spelling import check_spelling

BRIGHTEST_LIGHT = 64  # times white


@dataclass(frozen=True)
class Fog:
    distance: float = 1e6  # at which half of a colour is left
    colour: Colour = BLACK  # that faces fade to
    stroke_tint: Colour = WHITE  # that multiplies the farthest strokes


class Light(Struct, frozen=True):
    """Lights the surfaces that have relief, and fades to nothing at its reach."""

    position: Vec3 = (0, 0, 0)
    reach: float = 10.0
    colour: ColourLike = WHITE

    def __post_init__(self) -> None:
        structs.force_setattr(self, "position", Vector.of(self.position))
        structs.force_setattr(self, "reach", finite(self.reach))
        structs.force_setattr(self, "colour", Colour.of(self.colour, BRIGHTEST_LIGHT))


class Glow(NamedTuple):
    """Adds its colour to the corners of a mesh's faces, fading to nothing at its reach."""

    position: Vec3 = (0, 0, 0)
    reach: float = 1.0
    colour: Colour = BLACK


class Scene:
    """Models are drawn in the order in which they were first added."""

    def __init__(self, fog: Fog | None = None) -> None:
        self.fog = fog or Fog()
        self.light = Light()
        self.glows = (Glow(), Glow())
        # With rich effects: how strongly light blooms, and the plane y = 0 mirrors what is on it.
        self.bloom = self.mirror = 0.0
        self.is_varied = (
            False  # it has few copies each of many meshes, which then share their draws
        )
        self.batches: list[Batch] = []
        self.chunks: Chunks | None = None
        self.particles: list[Particles] = []
        self._node_batches: dict[Model, NodeBatch] = {}
        self._changed: set[Node] = set()

    def __setattr__(self, name: str, value: Any) -> None:
        check_spelling("a scene", name, ("light",))
        super().__setattr__(name, value)

    def add(
        self, shape: Model | Shape | None = None, parent: Node | None = None, **properties: Any
    ) -> Node:
        """Makes a node that shows the shape, and sets any of its properties."""
        node = Node(self._changed, parent, self._batch_of(_as_model(shape)) if shape else None)
        for name, value in properties.items():
            if not hasattr(node, name):
                raise TypeError(f"a node has no property called {name}")
            setattr(node, name, value)
        return node

    def add_instances(self, shape: Model | Shape) -> Instances:
        """Adds copies that are too many, or come and go too often, to have a node each."""
        self.batches.append(instances := Instances(_as_model(shape)))
        return instances

    def add_scenery(self, mesh: Mesh) -> None:
        """Adds a mesh that never moves. Its pieces are sorted by distance, and may be culled."""
        self.batches.append(Batch(Model(mesh), is_scenery=True))

    def add_particles(self, particles: Particles) -> Particles:
        self.particles.append(particles)
        return particles

    def refresh(self) -> None:
        """Carries the changes of nodes into their batches. The renderer calls it."""
        if self._changed:
            refresh_nodes(self._changed)

    def _batch_of(self, model: Model) -> NodeBatch:
        if not (batch := self._node_batches.get(model)):
            self.batches.append(batch := self._node_batches.setdefault(model, NodeBatch(model)))
        return batch


def _as_model(model: Model | Shape) -> Model:
    if not isinstance(model, Model | Shape):
        raise TypeError(f"a scene shows a shape or a built mesh, not {model!r}")
    return model if isinstance(model, Model) else Model(model)
