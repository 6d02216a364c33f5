"""The scene graph's nodes. One that has not changed costs nothing in a frame."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.colour import WHITE, Colour
from engine.scene.model import INSTANCE, Batch, Model
from engine.scene.vector import Vector, axes, finite
from engine.spelling import check_spelling

Given = TypeVar("Given")
Kept = TypeVar("Kept")


class _Property(Generic[Given, Kept]):
    """Declares what converts a value, so that a wrong one raises where it is assigned."""

    def __init__(self, convert: Callable[[Given], Kept]) -> None:
        self.convert = convert

    if TYPE_CHECKING:  # at run time, reads go straight to the node's __dict__

        def __get__(self, node: "Node", _: type) -> Kept: ...

        def __set__(self, node: "Node", value: Given) -> None: ...


def _number(value: float) -> float:
    if type(value) is not float and isinstance(value, Iterable):
        raise TypeError("it is one number")
    return finite(value)


class NodeBatch(Batch):
    """The copies of a model that nodes show."""

    def __init__(self, model: Model) -> None:
        super().__init__(model, b"")
        # By each node's key: the renderer keeps batches, and a node may lead back to its scene.
        self.rows: dict[object, bytes] = {}  # empty for a node that is hidden


class Node:
    """A place in its parent's space, which may show a model. `Scene.add` makes one."""

    position = _Property(Vector.of)
    heading = _Property(finite)  # radians clockwise, seen from above
    pitch = _Property(finite)  # radians, nose up
    roll = _Property(finite)  # radians, right side down
    scale = _Property(_number)
    visible = _Property[object, bool](bool)
    colour = _Property(Colour.of)
    accent = _Property(Colour.of)  # a second colour, for the parts of a mesh that ask for it
    spin = _Property(finite)  # radians a second about its own y axis, done by the GPU
    variant = _Property[int, int](int)  # picks among a mesh's strokes, or a texture's layers

    _changed: set["Node"]
    _parent: "Node | None"
    _batch: NodeBatch | None
    _children: list["Node"]
    _world: tuple[float, ...] | None  # its axes and position, or None if it is hidden
    _depth: int
    _key: object

    def __init__(
        self, changed: set["Node"], parent: "Node | None", batch: NodeBatch | None
    ) -> None:
        if parent and parent._changed is not changed:
            raise ValueError("a node's parent must be in the same scene")
        depth = parent._depth + 1 if parent else 0
        # All at once, which spares the calls to __setattr__.
        vars(self).update(_DEFAULTS, _changed=changed, _parent=parent, _batch=batch)
        vars(self).update(_children=[], _world=None, _depth=depth, _key=object())
        if parent:
            parent._children.append(self)
        if batch:
            batch.rows[self._key] = b""
        changed.add(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if self.__dict__.get(name, _DEFAULTS) is value:  # as it often is, from frame to frame
            return
        if not (convert := _CONVERTERS.get(name)):
            check_spelling("a node", name, _PROPERTIES)
            super().__setattr__(name, value)
            return
        try:
            kept = convert(value)
        except (TypeError, ValueError) as error:
            raise ValueError(f"a node's {name} cannot be {value!r}: {error}") from None
        if kept != self.__dict__[name]:
            self.__dict__[name] = kept
            self._changed.add(self)

    def remove(self) -> None:
        """Takes the node and its children out of their scene for good."""
        for child in self._children[:]:
            child.remove()
        if self._parent:
            self._parent._children.remove(self)
        if self._batch:
            del self._batch.rows[self._key]
            self._batch.data = b"".join(self._batch.rows.values())
        self._changed.discard(self)
        vars(self).update(_changed=set(), _parent=None, _batch=None)

    def _refresh(self, batches: set[NodeBatch]) -> None:
        parent, world = self._parent, None
        if self.visible and (parent is None or parent._world):
            is_turned = self.heading or self.pitch or self.roll
            turned = axes(self.heading, self.pitch, self.roll) if is_turned else _UNTURNED
            if (scale := self.scale) != 1:
                turned = tuple([part * scale for part in turned])
            world = (*turned, *self.position)
            if parent and parent._world:
                world = _within(parent._world, world)
        self.__dict__["_world"] = world  # which spares a call to __setattr__
        if batch := self._batch:
            look = (*self.colour, *self.accent, self.spin, self.variant)
            batch.rows[self._key] = INSTANCE.pack(*world, *look) if world else b""
            batches.add(batch)
        self._changed.discard(self)
        for child in self._children:
            child._refresh(batches)


_CONVERTERS = {name: it.convert for name, it in vars(Node).items() if isinstance(it, _Property)}
_UNTURNED = axes(0)
_PROPERTIES = tuple(_CONVERTERS)
_DEFAULTS: dict[str, Any] = dict.fromkeys(("heading", "pitch", "roll", "spin", "variant"), 0)
_DEFAULTS.update(position=Vector(0, 0, 0), scale=1, visible=True, colour=WHITE, accent=WHITE)


def refresh_nodes(changed: set[Node]) -> None:
    """Brings these nodes and all below them up to date, each once, and empties the set."""
    batches: set[NodeBatch] = set()
    for node in sorted(changed, key=attrgetter("_depth")):
        if node in changed:
            node._refresh(batches)
    changed.clear()  # a set that is emptied one by one keeps its size, and is slow to look through
    for batch in batches:
        batch.data = b"".join(batch.rows.values())


def _within(parent: tuple[float, ...], child: tuple[float, ...]) -> tuple[float, ...]:
    """A child's axes and position in the world, given its parent's."""
    rx, ry, rz, ux, uy, uz, bx, by, bz, px, py, pz = parent
    a, b, c, d, e, f, g, h, i, x, y, z = child
    return (
        a * rx + b * ux + c * bx, a * ry + b * uy + c * by, a * rz + b * uz + c * bz,
        d * rx + e * ux + f * bx, d * ry + e * uy + f * by, d * rz + e * uz + f * bz,
        g * rx + h * ux + i * bx, g * ry + h * uy + i * by, g * rz + h * uz + i * bz,
        x * rx + y * ux + z * bx + px, x * ry + y * uy + z * by + py, x * rz + y * uz + z * bz + pz,
    )  # fmt: skip
