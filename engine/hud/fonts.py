"""The engine's typeface, and the system's fonts for the characters that it lacks."""

import re
import unicodedata
from enum import StrEnum
from functools import cache, lru_cache

import font_source_sans_pro
from PIL import ImageFont


class Weight(StrEnum):
    REGULAR = "SourceSansPro"
    SEMIBOLD = "SourceSansProSemibold"
    BOLD = "SourceSansProBold"


# Pillow looks for each in the system's folders of fonts. They are Windows', macOS's and Linux's.
SYSTEM_FONTS = (
    *("segoeui.ttf", "seguisym.ttf", "msyh.ttc", "malgun.ttf", "YuGothR.ttc", "LeelawUI.ttf"),
    *("Arial Unicode.ttf", "Apple Symbols.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "wqy-microhei.ttc"),
    *(f"NotoSans{script}-Regular.ttf" for script in ("Arabic", "Hebrew", "Thai", "Symbols2")),
    *("DroidSansFallbackFull.ttf", "FreeSans.ttf"),
)
_NOT_ORDERED = ("", "B", "LRI", "RLI", "FSI", "PDI")  # classes of character that `bidi` fails on
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def font_for(character: str, pixels: int, weight: Weight) -> ImageFont.FreeTypeFont:
    """If no font has the character, it is the typeface, which draws a box."""
    path = None if in_typeface(character) else _system_font_with(character)
    return _load(path or font_source_sans_pro.font_files_ttf[weight], pixels)


def in_typeface(text: str) -> bool:
    path = font_source_sans_pro.font_files_ttf[Weight.SEMIBOLD]
    return text.isascii() or all(_has(path, character) for character in text)


def can_draw(character: str) -> bool:
    return in_typeface(character) or bool(_system_font_with(character))


def as_drawn(text: str) -> str:
    """From left to right, so Arabic and Hebrew are turned round, and Arabic letters are joined."""
    return text if text.isascii() or not _RIGHT_TO_LEFT.search(text) else _reordered(text)


@lru_cache(maxsize=256)
def _reordered(text: str) -> str:
    from arabic_reshaper import reshape  # here, so that they do not delay the first frame
    from bidi.algorithm import get_display  # which mirrors brackets, as `bidi.get_display` does not

    known = "".join("\ufffd" if unicodedata.bidirectional(c) in _NOT_ORDERED else c for c in text)
    return str(get_display(reshape(known), base_dir="L"))


@lru_cache(maxsize=4096)
def _system_font_with(character: str) -> str | None:
    paths = filter(None, map(_path_of, SYSTEM_FONTS))
    return next((path for path in paths if _has(path, character)), None)


@cache
def _path_of(name: str) -> str | None:
    try:
        return str(_load(name, 16).path)
    except OSError:
        return None


@lru_cache(maxsize=4096)
def _has(path: str, character: str) -> bool:
    font = _load(path, 16)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


@lru_cache(maxsize=32)
def _load(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)
