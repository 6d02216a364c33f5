"""The passes in which a view is drawn, in their order."""

from engine.scene.model import Batch, Material

SCENERY, PORTALS, SOLID, BACKDROP, SEE_THROUGH, LIGHT, STROKES, GLAZE = PASSES = range(8)


def pass_of_faces(batch: Batch) -> int:
    material = batch.model.material
    if material.backdrop or material.sky:
        return BACKDROP
    if material.portal or material.glaze:
        return PORTALS if material.portal else GLAZE
    solid = SCENERY if batch.is_scenery else SOLID
    return SEE_THROUGH if material.see_through else LIGHT if material.light else solid


def settings_of(material: Material) -> tuple[float, ...]:
    """As instance.glsl takes them."""
    kinds = material.billboard or material.glaze, material.sky or material.portal
    return material.fog, material.light, *kinds
