import json
import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.cli import main
from game.common.dice import Dice
from game.common.errors import RefusedError
from game.maze import routes
from game.maze.carving import carve
from game.maze.grid import Level, level_from, rows_of
from game.maze.reading import MOST_BYTES, parse_level, read_level
from tests.support.levels import letters_of, level_of

LETTERS = "xxxxxxx\nxsoooox\nxxxxxox\nxfoooox\nxxxxxxx\n"
BLOCKS = "#######\n#S    #\n##### #\n#E    #\n#######\n"
POSTS = "o---o---o---o\n| S         |\no---o---o   o\n| G         |\no---o---o---o\n"
ROWS = (b"xxxxxxx", b"xooooox", b"xxxxxox", b"xooooox", b"xxxxxxx")
HOOK = Level(ROWS, (1, 1), ((1, 3),))


def each_line(change):
    return lambda text: "".join(f"{change(line)}\n" for line in text.splitlines())


SPELLINGS = {
    "as it is": str,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.strip,
    "other case": str.swapcase,
    "double spaced": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "trailing spaces": each_line("{} \t ".format),
    "indented": each_line("    {}".format),
    "indented by a tab": each_line("\t{}".format),
    "pasted from the web": lambda text: text.replace(" ", "\xa0"),
    "pasted from a chat": "```text\n{}```".format,
    "first indent lost": lambda text: each_line("    {}".format)(text).lstrip(),
    "tabs and spaces": lambda text: each_line("    {}".format)(text).replace("    ", "\t", 1),
    "dos": lambda text: text.strip() + "\x1a",
    "underlined": "####\n{}".format,
    "size line": "7 5\n{}".format,
    "size with a cross": "7x5\n{}".format,
}


def refusal(data):
    with pytest.raises(RefusedError) as raised:
        parse_level(data if isinstance(data, bytes) else data.encode())
    return str(raised.value)


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_form_gives_the_same_level_however_it_is_saved(spell, encoding):
    forms = {
        "letters": [LETTERS],
        "blocks": [BLOCKS, BLOCKS.replace("#", "█").replace("E", "G"), BLOCKS.replace(" ", ".")],
        "posts": [POSTS, "+--+--+--+\n|S       |\n+--+--+  +\n| G      |\n+--+--+--+\n"],
    }
    for form, texts in forms.items():
        for text in texts:
            assert parse_level(spell(text).encode(encoding)) == (HOOK, form, "")


@pytest.mark.parametrize("separator", [" ", "  ", "\t", ",", ";", ", ", '","'])
@pytest.mark.parametrize("text", [LETTERS, BLOCKS.replace(" ", ".")])
def test_cells_as_a_spreadsheet_saves_them(text, separator):
    assert level_of(each_line(separator.join)(text) + ",,,,,,\n") == HOOK


def test_a_spreadsheet_with_a_title_an_empty_column_and_empty_cells():
    for text in (LETTERS, BLOCKS):
        cells = each_line(lambda line: ";" + ";".join(line).replace(" ", "") + ";;")(text)
        level = level_of(f'sep=;\n"A; ""B""";;;;\n;;;;\n{cells}')
        assert (level.rows, level.title) == (ROWS, 'A; "B"')


@pytest.mark.parametrize("text", [LETTERS, BLOCKS, POSTS])
@pytest.mark.parametrize(
    "title",
    ["Box", "Socks", "Box of fox", "Boxcars", "MAZE", "# Level 1", "## Maze ##", "迷路", "Egg",
     "\x1b[31m[bold]\x07", "go-go", "Maze - 1980", "1st",
     "Maze™", "toolbox", "XXX", "# E", "### 1 ###"],
)  # fmt: skip
def test_a_title_is_not_taken_for_a_row(text, title):
    level = level_of(f"{title}\n\n-----\n7 x 5\n{text}")
    assert (level.rows, level.title) == (ROWS, title)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LETTERS.replace("xxx", "xzx", 1), "line 1, column 2: unknown character z"),
        ("Title\n\n" + LETTERS.replace("xxx", "Zxx", 1), "line 3, column 1: unknown character Z"),
        ("so0oo\nxxxxo\nfoooo", "line 1, column 3: unknown character 0"),
        (BLOCKS.replace("###", "#3#", 1), "line 1, column 2: unknown character 3"),
        (POSTS.replace("---", "-=-", 1), "line 1, column 3: unknown character ="),
        (each_line(",".join)(LETTERS.replace("f", "k")), "line 4, column 3: unknown character k"),
        (LETTERS.replace("s", "\x1b"), r"line 2, column 2: unknown character \x1b"),
        ("Oooqo\nsxxxo\nooofo\nxxxxx", "line 1, column 4: unknown character q"),
        ("Ooqoq\nsxxxo\nooofo\nxxxxx", "line 1, column 3: unknown character q"),
        ("bb" + LETTERS[7:], "line 1 has 2 squares"),
        (BLOCKS.replace("#####", "##zzz", 1), "line 1, column 3: unknown character z"),
        (BLOCKS.replace("\n", "  <- top\n", 1), "line 1, column 10: unknown character <"),
        (BLOCKS.replace("# #", "# ##"), "line 3, column 8: this row is longer"),
        (POSTS.replace("---", "===", 3), "line 1, column 2: unknown character ="),
        ("x,x,x,x\ns,ox,,f\nx,x,x,x", "line 2, column 3: a cell with more than one letter"),
        ("x,x,x,x\ns,,o,f\nx,x,x,x", "line 2, column 3: an empty cell"),
        ('"#","#","#"\n"S","S","E"\n"#","#","#"', "line 2, column 6: a second start"),
        (LETTERS.replace("f", "\u0445"), "line 4, column 2: unknown character \u0445"),
        (LETTERS[1:], "line 1 has 6 squares, not 7"),
        (LETTERS.replace("xf", "xxf"), "line 4 has 8 squares, not 7"),
        (LETTERS.replace("s", "o"), "lines 1 to 5 have no start"),
        (LETTERS.replace("f", "o"), "lines 1 to 5 have no finish"),
        (LETTERS.replace("fo", "fs"), "line 4, column 3: a second start"),
        (LETTERS.replace("fo", "ff"), "line 4, column 3: a second finish"),
        (each_line("  {}".format)(POSTS.replace("G", "S")), "line 4, column 5: a second start"),
        (LETTERS.replace("xox", "xbx"), "line 2, column 2: no route"),
        (POSTS.replace("| G ", " | G"), "line 4, column 4: G is out of line"),
        (POSTS[: POSTS.rindex("o---o---o---o")], "line 4: the row of posts below"),
        ("sf\nxx\nxx", "2 × 3 squares, and a side must be from 3 to 1,025"),
        ("", "empty"),
        (" \n,,\n", "empty"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(range(256)), "the picture is damaged"),
        (b"RIFF\x10\0\0\0WEBP" + bytes(range(256)), "binary"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "data",
    [b"x" * 1026 + b"\n" + b"s" * 1026 + b"\n" + b"f" * 1026, b"xxx\n" * 1026, b"x\n" * 4_000_000,
     b"#" * MOST_BYTES, b"o-" * (MOST_BYTES // 2), b" " * (MOST_BYTES + 1)],
    ids=len,
)  # fmt: skip
def test_past_a_limit_it_is_refused_with_the_limit(data):
    assert re.search("1,025|8 MiB", refusal(data))


def test_the_largest_level_is_read():
    level = level_of("s" + "o" * 1024 + "\n" + ("x" * 1024 + "o\n") * 1023 + "f" + "o" * 1024)
    assert (level.width, level.height, routes.route_length(level)) == (1025, 1025, 3072)


@pytest.mark.parametrize(
    ("text", "start", "goals", "note"),
    [
        ("#S###\n#   #\n###E#", (1, 0), [(3, 2)], ""),
        ("### #\n#   #\n# ###", (3, 0), [(1, 2)], ""),
        ("#####\n    #\n###\n#####", (0, 1), [(4, 2)], ""),
        ("#####\n#S\n#####", (1, 1), [(4, 1)], "at a gap"),
        ("# ###\n#S  #\n#####", (1, 1), [(3, 1)], "farthest"),
        ("+--+--+\n\n+--+--+", (0, 1), [(4, 1)], ""),
        ("+--+--+\n|G  G |\n+  +  +\n|S    |\n+--+--+", (1, 3), [(1, 1), (3, 1)], ""),
        (POSTS.replace("G", " ").replace("S", "G"), (1, 3), [(1, 1)], "No start is marked"),
        (POSTS.replace("G", " "), (1, 1), [(1, 3)], "No goal is marked"),
        (re.sub("[SE]", " ", BLOCKS), (1, 3), [(1, 1)], "bottom left. No goal"),
    ],
)
def test_ends_that_are_not_marked(text, start, goals, note):
    level, _, said = parse_level(text.encode())
    assert (level.start, list(level.goals)) == (start, goals)
    assert note in said if note else not said


def test_posts_left_out_along_a_wall_and_a_title_from_an_old_notepad():
    text = "Doré™\n" + POSTS.replace("o---o---o---o", "o-----------o")
    assert parse_level(text.encode("cp1252")).level == Level(ROWS, (1, 1), ((1, 3),), "Doré™")


def test_tabs_with_empty_cells_and_a_gap_at_the_right():
    text = "#####\n    #\n### #\n#    \n#####"
    assert level_of(each_line(lambda line: "\t".join(line).replace(" ", ""))(text)) == level_of(
        text
    )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark(encoding):
    for text in (LETTERS, BLOCKS, POSTS):
        assert parse_level(text.replace("\n", "\r\n").encode(encoding)).level == HOOK


def test_posts_are_solid_even_when_no_wall_touches_them():
    assert level_of("o---o---o\n| S     |\no   o   o\n|     G |\no---o---o").rows[2] == b"xoxox"


@pytest.mark.parametrize(
    ("text", "steps", "distance"),
    [
        ("soo\nooo\noof", 4, 2 * math.sqrt(2)),
        ("sco\nxbo\nxxf", 4, 4),
        ("soo\nooo\nxxf", 4, 2 + math.sqrt(2)),
    ],
)
def test_diagonals_cut_no_corner_and_crates_are_passable(text, steps, distance):
    level = level_of(text)
    assert (routes.route_length(level), routes.distance(level)) == (steps, pytest.approx(distance))


@given(st.integers(0, 2**63 - 1), st.integers(2, 12), st.integers(2, 12))
def test_a_carved_maze_joins_every_cell_once_and_survives_being_written(seed, across, down):
    level = Level(rows_of(carve(2 * across + 1, 2 * down + 1, Dice(seed))), (1, 1), ((3, 3),))
    assert (routes.steps_to_goal(level) >= 0).sum() == level.passable.sum() == 2 * across * down - 1
    assert level_of(letters_of(level)) == level_from(json.loads(json.dumps(level.data()))) == level


@settings(max_examples=1000)
@given(
    st.sampled_from(
        [
            LETTERS,
            BLOCKS,
            POSTS,
            each_line(",".join)(BLOCKS),
            " ___\n|_  |\n|___|",
            str([list(row) for row in BLOCKS.split("\n")[:-1]]),
            "legend: wall #, start S\n" + BLOCKS,
            "┌───┬───┐\n│ S     │\n├───╴   │\n│ E     │\n└───────┘",
            "type octile\nheight 3\nwidth 4\nmap\n@@@@\n@..T\n@@@@",
            "NO ./n\nSO ./s\n\n1111\n1N01\n1111",
        ]
    ),
    st.lists(
        st.tuples(
            st.integers(0, 70),
            st.integers(0, 30),
            st.text('xosfSGE#█%*@│─┼_[]+-| ,;"\t\n\0ßİ1', max_size=5),
        )
    ),
    st.binary(max_size=3) | st.just(b""),
)
def test_no_bytes_make_the_reader_crash(text, edits, tail):
    for at, length, new in edits:
        text = text[:at] + new + text[at + length :]
    try:
        level = parse_level(text.encode() + tail).level
    except RefusedError as error:
        assert str(error).isprintable()
    else:
        assert level_from(level.data()) == level
        assert list(routes.route(level))[-1] in level.goals


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(RefusedError, match=r"none\.txt: cannot read it"):
        read_level(tmp_path / "none.txt")


def test_check_reports_on_each_file(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("[/b]\x1b[2J\n" + LETTERS)
    (tmp_path / "b.txt").write_text(LETTERS.replace("f", "z"))
    assert main(["check", "./b.txt", "a.txt", "--json"]) == 1
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {"file": "./b.txt", "error": "b.txt: " + refusal(LETTERS.replace("f", "z"))},
        {"file": "a.txt", "form": "letters", "title": "[/b]\x1b[2J", "width": 7, "height": 5}
        | {"start": [1, 1], "goals": [[1, 3]], "steps": 10, "distance": 10.0},
    ]
    assert main(["check", "a.txt"]) == 0
    assert capsys.readouterr().out.splitlines()[0] == r"a.txt: [/b]\x1b[2J"


@given(st.integers(0, 2**32), st.integers(1, 12), st.integers(1, 12), st.floats(0, 1))
def test_the_largest_region_is_the_first_that_a_walk_covers_most_of(seed, height, width, share):
    passable = np.random.default_rng(seed).random((height, width)) < share
    walks = (routes.steps_from(passable, [(x, y)]) >= 0 for y, x in np.argwhere(passable))
    assert np.array_equal(routes.largest_region(passable), max(walks, key=np.sum, default=passable))
