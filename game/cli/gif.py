"""Writes a film as a GIF."""

import io
from collections.abc import Iterable

from PIL import Image

RATE = 25  # a GIF counts in hundredths of a second
_SWATCH = (320, 180)


def palette_for(samples: Iterable[Image.Image]) -> Image.Image:
    """One palette for a whole film, since one for each frame makes the colours flicker."""
    swatches = [sample.resize(_SWATCH, Image.Resampling.NEAREST).tobytes() for sample in samples]
    sheet = Image.frombytes("RGB", (_SWATCH[0], _SWATCH[1] * len(swatches)), b"".join(swatches))
    return sheet.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4)


def encode_gif(pictures: Iterable[Image.Image], palette: Image.Image) -> bytes:
    frames = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    encoded = io.BytesIO()
    next(frames).save(
        encoded, "GIF", save_all=True, append_images=frames, duration=1000 // RATE, loop=0
    )
    return encoded.getvalue()
