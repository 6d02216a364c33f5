from dataclasses import dataclass

from numpy.typing import ArrayLike

from engine.colour import BLACK, WHITE, Colour
from engine.scene.chunks import Chunks
from engine.scene.keyframes import Track
from engine.scene.mesh import Mesh, Vec3
from engine.scene.model import Material, Model
from engine.scene.node import Node, refresh_nodes
from engine.scene.particles import Particles


@dataclass(frozen=True)
class Fog:
    distance: float = 1e6  # at which half of a colour is left
    colour: Colour = BLACK  # that faces fade to
    stroke_tint: Colour = WHITE  # that multiplies the farthest strokes


@dataclass(frozen=True)
class Light:
    """Lights the surfaces that have relief, and fades to nothing at its reach."""

    position: Vec3 = (0, 0, 0)
    reach: float = 10.0
    colour: Colour = WHITE


class Scene:
    """Everything that a camera can see. Models are drawn in the order in which they were added."""

    def __init__(self, fog: Fog | None = None) -> None:
        self.fog = fog or Fog()
        self.light = Light()
        self.chunks: list[Chunks] = []
        self.models: list[Model] = []
        self.scenery: set[Model] = set()
        self.particles: list[Particles] = []
        self._tracks: list[tuple[Node, Track, float]] = []
        self._changed: set[Node] = set()

    def add(self, model: Model | None = None, parent: Node | None = None) -> Node:
        if model and model not in self.models:
            self.models.append(model)
        return Node(self._changed, parent, model)

    def add_scenery(self, mesh: Mesh, material: Material | None = None) -> None:
        """A mesh that never moves. Only its pieces in view are drawn, nearest first."""
        model = Model(mesh, material)
        self.scenery.add(model)
        self.add(model)

    def add_crowd(
        self, model: Model, positions: ArrayLike, colours: ArrayLike = WHITE, spin: ArrayLike = 0
    ) -> None:
        """Instances that never move, with no node each. `colours` and `spin` may be one for all."""
        if model not in self.models:
            self.models.append(model)
        model.add_fixed(positions, colours, spin)

    def add_track(self, node: Node, track: Track, head_start: float = 0) -> None:
        self._tracks.append((node, track, head_start))

    def animate(self, time: float) -> None:
        """Puts every node that has a track where that says."""
        for node, track, head_start in self._tracks:
            node.position = track.at(time + head_start)

    def add_particles(self, particles: Particles, parent: Node | None = None) -> Particles:
        """With a parent, their places are measured from wherever that is."""
        particles.parent = parent
        self.particles.append(particles)
        return particles

    def refresh(self) -> None:
        """Carries changes of nodes into their models' instances."""
        if self._changed:
            refresh_nodes(self._changed)
