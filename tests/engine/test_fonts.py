"""Text in scripts that the typeface lacks, drawn with the system's real fonts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Colour
from engine.hud.atlas import Atlas, area_of
from engine.hud.canvas import Canvas, Font
from engine.hud.fonts import Weight, as_drawn


@pytest.mark.parametrize("text", ["张伟迷宫", "김민준", "محمد", "דניאל", "★♥", "さくら"])
def test_each_letter_has_a_picture_of_its_own(text):
    atlas = Atlas()
    Canvas(atlas, 1).text(f"\uffff{text}", (0, 0), Font(24, Weight.BOLD), Colour(1, 1, 1))
    pictures = {atlas.pixels[area_of(sprite)].tobytes() for sprite in atlas.placed[1:]}
    assert len(pictures) == 1 + len(text)  # with the box that stands for a missing one


def test_hebrew_and_arabic_run_from_the_right_and_arabic_is_joined():
    assert as_drawn("\u05d3\u05df won in 12") == "\u05df\u05d3 won in 12"
    assert as_drawn("\u0645\u062d\u0645\u062f") == "\ufeaa\ufee4\ufea4\ufee3"
    assert as_drawn("\u05d0 (\u05d1) \u05d2") == "\u05d2 (\u05d1) \u05d0"


@given(st.text(st.characters(min_codepoint=0x2028, max_codepoint=0x2070) | st.characters()))
def test_any_text_can_be_put_in_order(text):
    assert "\u05d0" in as_drawn(f"\u05d0{text}")
