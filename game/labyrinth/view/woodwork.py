"""Crates, iron fences, the sign and the torch, from noise and a few drawn shapes."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from engine.scene.texture import Field, Layer, noise, normal_map, paint_over, ramp, texels
from game.labyrinth.emblems import THUMB
from game.labyrinth.view.stone import SIDE, Grain

CRATE_SIDE_SHARE = 0.26  # of the crate's picture, at its foot; the rest is its lid
PINE, OAK, IRON, RUST, GILT, ENAMEL = np.array(
    [
        *((0.72, 0.52, 0.29), (0.50, 0.32, 0.17), (0.24, 0.26, 0.31)),
        *((0.38, 0.22, 0.12), (1.0, 0.80, 0.25), (0.08, 0.42, 0.24)),
    ],
    np.float32,
)
_ACROSS = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE
_DOWN = _ACROSS[:, None]


def fibres() -> Field:
    """Wood's grain, running across."""
    rings = np.sin(2.6 * noise(SIDE, 11, 14, 0.4, stretch=9))
    streaks: Field = 0.8 * rings + 0.7 * noise(SIDE, 12, 170, 0.8, stretch=22)
    return streaks


def crate(grain: Grain, wood: Field, height: float) -> Layer:
    """Planks in a frame of battens, with an iron plate at each corner."""
    is_lid = _DOWN < 1 - CRATE_SIDE_SHARE
    side = (_DOWN - 1 + CRATE_SIDE_SHARE) / CRATE_SIDE_SHARE
    down = np.where(is_lid, _DOWN / (1 - CRATE_SIDE_SHARE), side)
    tall = np.where(is_lid, 1, height).astype(np.float32)
    from_end, from_top = np.minimum(_ACROSS, 1 - _ACROSS), np.minimum(down, 1 - down) * tall
    plank, within = np.divmod(down * np.where(is_lid, 8, 4).astype(np.float32), 1)
    seam = ramp(np.minimum(within, 1 - within), 0.01, 0.07)
    is_stile = (from_end < 0.07) | (abs(_ACROSS - 0.5) < 0.03)
    beyond = np.minimum(np.minimum(from_end - 0.07, abs(_ACROSS - 0.5) - 0.03), from_top - 0.055)
    batten = ramp(beyond, 0.002, -0.005)
    plate = ramp(np.maximum(from_end, from_top * 1.15), 0.118, 0.112) * batten
    beside_nail = np.minimum(abs(from_end - 0.035), abs(_ACROSS - 0.5))
    nail = ramp(np.hypot(beside_nail, from_top - 0.03), 0.012, 0.003)

    fibre = np.where(is_stile, wood.T, wood)
    light = 0.92 + 0.09 * np.sin(plank * 12.9) + 0.07 * fibre + 0.04 * grain.broad
    light *= (0.3 + 0.7 * seam) * (0.6 + 0.4 * ramp(beyond, 0, 0.03))
    metal = np.maximum(plate, ramp(nail, 0, 0.3))
    heights = 0.004 * np.maximum(seam, batten) + 0.008 * batten + 0.003 * plate + 0.005 * nail
    heights += 0.0003 * fibre * (1 - metal)
    del beyond, plate, nail  # these pictures set the program's peak of memory
    normals = normal_map(heights, (1, 1.35), 0.08 + 0.6 * metal)
    colours = PINE * light[..., None]
    paint_over(colours, OAK, 1.08 + 0.09 * fibre, batten)
    _paint_iron(colours, grain, metal)
    return Layer(texels(colours), normals)


def fence(grain: Grain, height: float) -> Layer:
    """Round bars, riveted to flat rails."""
    up = (1 - _DOWN) * height
    from_bar = abs((_ACROSS * 7 + 0.5) % 1 - 0.5) / 7 + 0.0004 * grain.lumpy
    from_rail = np.min([abs(up - share * height) for share in (0.07, 0.3, 0.72, 0.94)], axis=0)
    bar, rail = ramp(from_bar, 0.0145, 0.012), ramp(from_rail + 0.0004 * grain.lumpy, 0.021, 0.018)
    rivet = ramp(np.hypot(from_bar, from_rail), 0.013, 0.002)
    roundness = np.sqrt(np.maximum(0.015**2 - from_bar**2, 0))
    heights = np.maximum(roundness, 0.018 * ramp(from_rail, 0.022, 0.014)) + 0.006 * rivet
    alpha = np.maximum(bar, rail)
    normals = normal_map(heights + 0.0002 * grain.fine, (1, height), 0.5)
    colours = np.zeros((SIDE, SIDE, 3), np.float32)
    _paint_iron(colours, grain, alpha)
    return Layer(texels(colours, alpha), normals)


def sign(wood: Field) -> Layer:
    """A gilded thumb, raised from a green board in an oak frame."""
    drawn = Image.new("L", (SIDE, SIDE))
    emblem = THUMB.draw(SIDE * 7 // 10 // 2).resize((SIDE * 7 // 10,) * 2, Image.Resampling.BICUBIC)
    drawn.paste(emblem, (SIDE * 3 // 20,) * 2)
    border = (SIDE // 11, SIDE // 11, SIDE * 10 // 11, SIDE * 10 // 11)
    ImageDraw.Draw(drawn).rounded_rectangle(border, SIDE // 20, outline=255, width=SIDE // 80)
    gilded, swell = (
        np.asarray(drawn.filter(ImageFilter.GaussianBlur(blur)), np.float32) / 255
        for blur in (1, 7)
    )
    frame = ramp(np.maximum(abs(_ACROSS - 0.5), abs(_DOWN - 0.5)), 0.435, 0.445)
    light = (1 + 0.08 * wood) * (1 - 0.6 * swell)
    colours = ENAMEL * light[..., None]
    paint_over(colours, OAK, light, frame)
    paint_over(colours, GILT, 0.62 + 0.35 * swell, gilded)
    heights = 0.025 * swell + 0.015 * frame + 0.0005 * wood * (1 - gilded)
    return Layer(texels(colours), normal_map(heights, (1, 1), 0.15 + 0.6 * gilded))


def torch_haft(wood: Field) -> Layer:
    """An iron cup, then a stave bound with cord."""
    across, down, wood = _ACROSS[::3], _DOWN[::3], wood[::3, ::3]
    cup = ramp(down + 0 * across, 0.2, 0.19)
    cord = abs(np.sin((down * 34 + across) * np.pi)) * ((down > 0.22) & (down < 0.4))
    colours = OAK * (0.8 + 0.12 * wood.T + 0.5 * cord)[..., None]
    bands = ramp(abs(np.sin(down * 5 * 2 * np.pi)), 0.5, 0.3)
    heights = 0.002 * wood.T + 0.01 * cord + 0.015 * cup * bands
    paint_over(colours, IRON, 0.7 + 0.5 * bands, cup)
    return Layer(texels(colours), normal_map(heights, (1, 1), 0.5 * cup))


def flames(count: int, side: int = 128) -> list[Layer]:
    """A loop of pictures of one flame. They are nearly all light, so they hide very little."""
    up = np.linspace(1, 0, side, dtype=np.float32)[:, None]
    across = np.linspace(-1, 1, side, dtype=np.float32)
    sway, licks = noise(side, 13, 2, 0.2), noise(side, 14, 5, 0.4, stretch=0.5)
    layers = []
    for rise in range(0, side, side // count):
        aside = across + 0.13 * up * np.roll(sway, -rise, 0)
        width = 0.62 * np.sqrt(np.clip(up * 5, 1e-4, 1)) * (1.02 - up) ** 0.7
        heat = 1 - (aside / width) ** 2 - 0.62 * up + 0.26 * up * np.roll(licks, -2 * rise, 0)
        heat = np.clip(heat, 0, 1) * ramp(up, 1, 0.8) * ramp(up, 0, 0.1)
        colours = np.stack(
            [ramp(heat, 0, 0.35), 0.92 * ramp(heat, 0, 0.85), 0.7 * ramp(heat, 0.45, 1.05)], -1
        )
        layers.append(Layer(texels(colours, 0.75 * ramp(heat, 0.05, 0.5))))
    return layers


def _paint_iron(colours: Field, grain: Grain, cover: Field) -> None:
    speckles = 1 + 0.06 * grain.fine
    rust = ramp(grain.lumpy + 0.5 * grain.fine + 0.6 * grain.broad, 0.2, 1.8)
    paint_over(colours, IRON, speckles, cover)
    paint_over(colours, RUST, speckles, rust * cover * cover)
