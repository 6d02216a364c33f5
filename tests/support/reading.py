"""Reads the words in a frame, as a player would. Importing it makes each panel remember its own."""

from engine.hud.canvas import Canvas

LEGIBLE = 0.4  # of opacity. A button that is not ready yet is fainter
_text, _vertices = Canvas.text, Canvas.vertices


class Panel(bytes):
    words = ()


def text(canvas, words, at, font, colour, align=0):
    if words and colour.alpha >= LEGIBLE:
        vars(canvas).setdefault("words", []).append(words)
    return _text(canvas, words, at, font, colour, align)


def vertices(canvas):
    panel = Panel(_vertices(canvas))
    panel.words = vars(canvas).get("words", ())
    return panel


def words_in(frame):
    """In the order of their painting, with a space between each piece and the next."""
    return " ".join(words for hud in frame.huds for panel in hud.panels for words in panel.words)


Canvas.text, Canvas.vertices = text, vertices
