"""The spellings that mazes from other programs have."""

import io
import json
import pprint
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.common.dice import Dice
from game.common.errors import RefusedError
from game.maze import routes
from game.maze.carving import carve
from game.maze.grid import WALL, Level, rows_of
from game.maze.reading import parse_level
from tests.support.drawn import carved

HOOK = ["#######", "#S    #", "##### #", "#E    #", "#######"]
ROWS = (b"xxxxxxx", b"xooooox", b"xxxxxox", b"xooooox", b"xxxxxxx")
LEVEL = Level(ROWS, (1, 1), ((1, 3),))
GATED = ["# #####", "#     #", "##### #", "#     #", "### ###"]
POSTS = ["+--+--+--+", "|S       |", "+--+--+  +", "|E       |", "+--+--+--+"]
BARS = [" _____", "|___  |", "|_____|"]
LETTERS = [row.translate(str.maketrans("# SE", "xosf")) for row in HOOK]


def spelled(chars, rows=HOOK):
    return [row.translate(str.maketrans("# SE", chars)) for row in rows]


def read(*lines):
    return parse_level("\n".join(lines).encode())


def refusal(*lines):
    with pytest.raises(RefusedError) as raised:
        read(*lines)
    return str(raised.value)


def walls_of(rows):
    return tuple(bytes(b"ox"[char == "#"] for char in row) for row in rows)


ALPHABETS = ["#-AB", "#*SX", "#0PG", "#CSF", "% P.", "* SE", "*.AX", "X SE", "X.SF", "XOAB", "10SE"]
ALPHABETS += ["# @E", "10@G", "XO@F", "@.SG"]
LAYOUTS = {
    "plain": "\n".join,
    "lower case": lambda rows: "\n".join(rows).lower(),
    "spreadsheet": lambda rows: "\r\n".join(map(";".join, rows)),
    "with text round it": lambda rows: "\n".join(["5 7", "---", *rows, "-------", "Steps: 10"]),
    "json": lambda rows: json.dumps([list(row) for row in rows]),
    "indented json": lambda rows: json.dumps({"maze": [list(r) for r in rows if r]}, indent=2),
    "json strings": lambda rows: json.dumps(rows, indent=1),
    "python": lambda rows: f"maze = {pprint.pformat([list(row) for row in rows])}\nsolve(maze)",
    "python tuples": lambda rows: pprint.pformat(tuple(map(tuple, rows))),
    "python strings": lambda rows: f"maze = {rows}",
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("chars", ALPHABETS)
def test_every_alphabet_in_every_layout(chars, layout):
    assert read(layout(spelled(chars))) == (LEVEL, "blocks", "")


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_letters_and_full_blocks_in_every_layout(layout):
    assert read(layout(LETTERS)) == (LEVEL, "letters", "")
    assert read(layout(spelled("█ SE"))).level == LEVEL


@pytest.mark.parametrize("write", [str, lambda a: str(a.tolist()), repr])
def test_arrays_of_numbers(write):
    numbers = np.array([[int(char == "#") for char in row] for row in GATED])
    assert read(write(numbers)).level == Level(walls_of(GATED), (1, 0), ((3, 4),))


def test_pac_man_has_a_goal_at_each_dot_and_walks_through_ghosts():
    level = read("%%%%%%%", "%P G2.%", "%o%%% %", "%.    %", "%%%%%%%").level
    assert (level.start, level.goals, level.rows[1]) == ((1, 1), ((5, 1), (1, 3)), b"xooooox")


def test_a_solution_in_stars_is_no_wall_and_the_choice_is_said():
    assert read(*spelled("X*SE")) == (LEVEL, "blocks", "X is read as the wall.")
    assert read(*spelled("10SX")).level == LEVEL


def test_ones_that_may_be_the_floor_are_remarked_on():
    assert "legend: wall 0" in read("00000", "01110", "00010", "01110", "00000").note


def test_letters_keep_their_refusals_until_they_have_a_mark_of_blocks():
    assert "no finish" in refusal(*spelled("xoso"))
    assert read(*spelled("xose")).form == "blocks"


@pytest.mark.parametrize("marks", ["AB", "pg", "SX", "sf", "@G"])
def test_posts_take_the_marks_of_blocks(marks):
    assert read(*spelled("# " + marks, POSTS), "", "Solved in 10") == (LEVEL, "posts", "")


@pytest.mark.parametrize("rows", [HOOK, LETTERS, POSTS, BARS])
@pytest.mark.parametrize("gap", [[], [""]])
@pytest.mark.parametrize("text", ["Answer: 6", "-------", "*******", "Go escape", "12", "By Bob"])
def test_text_below_is_ignored(rows, gap, text):
    assert read(*rows, *gap, text) == read(*rows)


def test_a_slip_in_the_last_row_is_reported_with_what_is_understood():
    message = refusal(*HOOK[:-1], "###?###")
    assert "line 5, column 4: unknown character ?" in message
    assert "wall # █, open space . - 0 O C *, start S A P @, goal E F G B X" in message
    assert "legend: wall e, open -, start R, goal C" in message


@pytest.mark.parametrize(
    ("legend", "chars"),
    [
        ("legend: wall e, open -, start R, goal C", "e-RC"),
        ("Legend: Wall=w; Open=space; Start=@; Goal=$", "W @$"),
        ("legend: wall 0, open 1", "01SE"),
        ('"legend: wall a, open A, start ^, goal \\",,,,', "aA^\\"),
        ("# legend: wall '-', open ' ', start '#'", "- #E"),
    ],
)
def test_a_legend_gives_any_alphabet(legend, chars):
    level = read("My maze", legend, *spelled(chars)).level
    assert level == Level(ROWS, (1, 1), ((1, 3),), "My maze")


def test_a_bad_legend_is_refused():
    assert "line 1: the legend names no wall" in refusal("legend: open -", *HOOK)
    assert "two meanings" in refusal("legend: wall #, open #", *HOOK)


def test_a_midi_maze_has_its_ends_in_its_largest_region():
    rows = ["XXXXXXX", "X.....X", "XXXXX.X", "X.X...X", "X.XXX.X", "X.X...X", "XXXXXXX"]
    level, form, note = parse_level("\r\n".join(["06", *rows, "\x1a"]).encode())
    assert (form, level.start, level.goals, level.title) == ("midi", (3, 5), ((1, 1),), None)
    assert "largest region" in note


@pytest.mark.parametrize(
    "rows",
    [
        BARS,
        ["_____", *BARS[1:]],
        [" _ _ _", "|_ _  |", "|_ _ _|"],
        ["._._._.", "|_._. |", "|_._._|"],
        ["_______", *BARS[1:]],
        [" __ __ __", "|__ __   |", "|__ __ __|"],
        ["   " + row for row in BARS],
    ],
)
def test_underscores_and_bars(rows):
    level, form, _ = read(*rows)
    assert (level.rows, form) == (ROWS, "underscores")


def test_underscores_with_doorways_and_marks():
    level = read("   ___", "|___  |", "|_____").level
    assert (level.start, level.goals) == ((1, 0), ((6, 3),))
    level = read(" _____", "|S|_ E|", "|_____|").level
    assert (level.start, level.goals, routes.route_length(level)) == ((1, 1), ((5, 1),), 8)


def in_boxes(level, across, down, style="LIGHT"):
    walls, lines = np.pad(level.array == WALL, 1), []
    for y, x in np.ndindex(level.height // 2 * down + 1, level.width // 2 * across + 1):
        row, column = y // down - (-y // down) + 1, x // across - (-x // across) + 1
        up, under, left, right = (
            walls[row, column] and walls[row + a, column + b]
            for a, b in ((-1, 0), (1, 0), (0, -1), (0, 1))
        )
        char = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"[up + 2 * under + 4 * left + 8 * right]
        name = unicodedata.name(char).replace("LIGHT", style)
        lines += ["\n" * (not x), unicodedata.lookup(name)]
    return "".join(lines)


@pytest.mark.parametrize(("across", "down"), [(4, 2), (3, 2), (2, 2), (2, 1), (4, 1), (1, 1)])
@pytest.mark.parametrize("style", ["LIGHT", "HEAVY"])
def test_box_drawing_at_any_pitch(across, down, style):
    for seed in range(5):
        level = carved(5 + seed, 7, seed)
        assert read(in_boxes(level, across, down, style)) == (level, "posts", "")


def test_box_drawing_with_marks_and_text_round_it():
    rows = ["╔═══════════╗", "║ s * * * * ║", "╠═══════╸   ║", "║ e         ║", "╚═══════════╝"]
    for lines in (rows, ["\n\n".join(rows)], ["  " + row for row in rows]):
        level = read("Hook", "════", *lines, "Solved in 10").level
        assert level == Level(ROWS, (1, 1), ((1, 3),), "Hook")
    assert "line 7: a second maze" in refusal(*rows, "", *rows)
    assert "line 3, column 3: unknown character ?" in refusal(*rows[:2], "╠═?═════╸   ║", *rows[3:])


def test_a_mark_on_a_post_of_boxes_is_refused():
    assert "line 3, column 5: G is on a" in refusal(
        "┌───┬───┐", "│ S     │", "├── G ──┤", "│       │", "└───┴───┘"
    )


def test_a_title_in_a_box_is_no_maze():
    assert read("╔══════╗", "║ Hook ║", "╚══════╝", "", *HOOK).level.rows == ROWS


MOVING_AI = ["type octile", "height 5", "width 8", "map"]
TERRAIN = ["@@@@@@@@", "@@....TT", "@@@@SSTT", "..WW..OO", "@@@@@@@@"]


@pytest.mark.parametrize("write", ["\n".join, "\r\n\r\n".join, lambda r: "\n".join(r).lower()])
def test_a_moving_ai_map_has_its_headers_size_and_its_ends_in_its_largest_region(write):
    level, form, _ = read(write([*MOVING_AI, *TERRAIN]))
    assert level.rows == walls_of(["########", "##    ##", "####  ##", "  ##  ##", "########"])
    assert (form, level.title, level.start, level.goals) == ("movingai", None, (4, 3), ((2, 1),))


def test_a_moving_ai_map_must_match_its_header():
    assert "after 4 of 5 rows" in refusal(*MOVING_AI, *TERRAIN[:4])
    assert "line 9 has 7 squares, not 8" in refusal(*MOVING_AI, *TERRAIN[:4], "@" * 7)
    assert read("Den", *MOVING_AI, *TERRAIN).level.title == "Den"


TEXTURES = ["NO ./n.xpm", "SO ./s.xpm", "WE ./w.xpm", "EA ./e.xpm", "F 220,100,0", "C 1, 2, 3", ""]


@pytest.mark.parametrize("mark", "NSEWn")
@pytest.mark.parametrize("write", [str, " ".join])
def test_a_raycasters_map_is_walled_where_it_is_ragged(mark, write):
    rows = ["  11111", f"111{mark}001", "10D0111", "11111"]
    level, form, _ = read(*TEXTURES, *map(write, rows))
    assert level.rows == walls_of(["#######", "###   #", "#   ###", "#######"])
    assert (form, level.title, level.start, level.goals) == ("cub", None, (3, 1), ((1, 2),))


def test_a_raycasters_map_may_have_a_title_and_not_two_starts():
    assert read("Crypt", *TEXTURES, "1111", "1N01", "1111").level.title == "Crypt"
    assert "line 9, column 3: a second start" in refusal(*TEXTURES, "1111", "1NW1", "1111")
    assert "no map" in refusal(*TEXTURES)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('<svg xmlns="http://www.w3.org/2000/svg">', "SVG"),
        ('\ufeff<?xml version="1.0"?>\n<!-- A maze -->\n<svg\nwidth="9">', "SVG"),
        ("%PDF-1.7", "PDF"),
        ('<?xml version="1.0"?>\n<map width="7" tilewidth="16">', "Tiled"),
        ('{ "compressionlevel":-1,\n "layers":[', "Tiled"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_other_programs_files_are_refused_with_what_to_export(text, name, encoding):
    with pytest.raises(RefusedError, match=f"{name}.*export.*PNG"):
        parse_level("\n".join([text, *spelled("10SE"), "<g>"]).encode(encoding))


CORRIDOR = ["#S###", "# # #", "     ", "# # #", "###E#"]


@pytest.mark.parametrize(
    "write",
    [
        str,
        ",".join,
        " ".join,
        "    {}".format,
        "{}\n".format,
        lambda r: "\t".join(r).replace(" ", ""),
    ],
)
def test_a_blank_row_as_wide_as_the_maze_is_a_corridor(write):
    level, _, note = read(*map(write, CORRIDOR))
    assert level.rows == walls_of(CORRIDOR)
    assert "corridor" in note


def test_other_blank_lines_are_not_corridors():
    assert read("\n       \n".join(HOOK)).level == LEVEL
    assert read(*HOOK[:2], "  ", *HOOK[2:]).level == LEVEL
    indented = [" " * 8 + row for row in HOOK]
    assert read(*indented[:2], " " * 8, *indented[2:]).level == LEVEL
    cells = list(map(",".join, spelled("10SE")))
    assert read(*cells[:2], ",,,,,,", *cells[2:]).level == LEVEL


@pytest.mark.parametrize(
    "rows",
    [
        ["   #   ", "S# # # ", " #   #E", "#######"],
        ["S  #   ", "## # # ", "#    #E", "#######"],
        ["  S    ", "## ####", "##   E#", "#######"],
        ["      #", "  #    ", "S##### ", "#E     "],
    ],
)
@pytest.mark.parametrize("write", [str, str.rstrip, ",".join])
def test_a_top_or_bottom_row_that_is_mostly_open_is_a_row(rows, write):
    for maze in (rows, rows[::-1]):
        level = read("A title", *map(write, maze)).level
        assert (level.rows, level.title) == (walls_of(maze), "A title")


@pytest.mark.parametrize("mark", ["{0}{0}", "{0} "])
def test_columns_in_pairs_are_halved(mark):
    doubled = ("".join(mark.format(c) if c in "SE" else c * 2 for c in row) for row in HOOK)
    level, _, note = read(*doubled)
    assert level == LEVEL
    assert "pairs" in note


@pytest.mark.parametrize("rows", [HOOK, GATED, LETTERS, POSTS, BARS, spelled("10SE")])
def test_a_second_maze_is_refused_with_its_line(rows):
    assert f"line {len(rows) + 2}: a second maze" in refusal(*rows, "", *rows)
    assert f"line {len(rows) + 3}: a second maze" in refusal(*rows, "", "The other", *rows)


def test_a_second_maze_in_brackets_is_refused():
    assert "line 3: a second maze" in refusal(f"a = {HOOK}", "", f"b = {HOOK}")


@given(st.integers(0, 2**32), st.integers(2, 6), st.integers(2, 6), st.data())
def test_a_stray_blank_line_in_any_carved_maze_is_harmless(seed, across, down, data):
    squares = carve(2 * across + 1, 2 * down + 1, Dice(seed))
    chars = data.draw(st.sampled_from(["# ", "10", "X.", "* "]))
    lines = ["".join(chars[int(square != WALL)] for square in row) for row in squares]
    lines.insert(data.draw(st.integers(0, len(lines))), "")
    assert read(*lines).level.rows == rows_of(squares)


@pytest.mark.parametrize("title", ["A", "A-B", "P"])
def test_a_title_that_is_spelled_like_a_start_is_a_title(title):
    assert read(title, *map(" ".join, HOOK)).level == Level(ROWS, (1, 1), ((1, 3),), title)


def test_numbers_as_numpy_writes_them():
    walls, saved = np.array([[char == "#" for char in row] for row in GATED], float), io.StringIO()
    np.savetxt(saved, walls)
    for text in (saved.getvalue(), json.dumps(walls.tolist())):
        assert read(text).level.rows == walls_of(GATED)


def test_a_word_in_the_first_row_of_a_spreadsheet_is_no_title():
    rows = [",".join(row) for row in spelled("10SE")]
    assert "line 1, column 1" in refusal("NaN" + rows[0][1:], *rows[1:])


def test_box_drawing_may_have_plus_signs_for_posts_and_a_drawn_solution():
    rows = ["+───+───+", "│ S · · │", "+───+ ↓ +", "│ E o o │", "+───+───+"]
    assert read(*rows).level.rows == walls_of(["#####", "#   #", "### #", "#   #", "#####"])


def test_a_moving_ai_map_needs_no_type():
    assert read(*MOVING_AI[1:], *TERRAIN) == read(*MOVING_AI, *TERRAIN)
