"""The calls that draw a scene, which are worked out once and then played for each frame."""

from collections.abc import Sequence
from functools import partial

import moderngl

from engine.render.batches import Draw, GpuBatch
from engine.render.passes import (
    BACKDROP,
    GLAZE,
    LIGHT,
    PASSES,
    PORTALS,
    SCENERY,
    SEE_THROUGH,
    SOLID,
    STROKES,
)
from engine.scene.model import Batch


class Recording:
    """It holds until a batch is added, or other chunks come into view."""

    def __init__(
        self,
        context: moderngl.Context,
        made_for: object,
        batches: Sequence[tuple[Batch, GpuBatch]],
        more: Sequence[tuple[int, Draw]],
    ) -> None:
        self.made_for = made_for
        self.changing = [(batch, sent) for batch, sent in batches if not batch.is_scenery]
        self.following = [sent for _, sent in batches if sent.follows_the_eye]
        passes: list[list[Draw]] = [[] for _ in PASSES]
        for which, draw in (*(draw for _, sent in batches for draw in sent.draws()), *more):
            passes[which].append(draw)
        if portals := passes[PORTALS]:
            always, nearer = (partial(setattr, context, "depth_func", test) for test in "1<")
            portals = [always, *portals, nearer]
        self.opaque = passes[SCENERY] + portals + passes[SOLID]
        self.backdrops = passes[BACKDROP]
        self.blended = passes[SEE_THROUGH][::-1] + passes[LIGHT] + passes[STROKES] + passes[GLAZE]
