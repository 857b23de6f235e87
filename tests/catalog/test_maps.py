import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.catalog.loader import built_in
from skirmish.catalog.maps import parse_map, read_map
from skirmish.errors import SkirmishError

GLYPHS = list(built_in().rules().terrain)
ROWS = ("." * 16,) * 7 + ('..w&#"~' + "." * 9,) + ("." * 16,) * 8
CLEAN = "\n".join(ROWS) + "\n"


def read(tmp_path, data):
    path = tmp_path / "field.txt"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_map(path, GLYPHS)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n"),
        CLEAN.upper(),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
    ],
    ids=range(10),
)
def test_a_map_reads_the_same_however_it_was_saved(tmp_path, data):
    assert read(tmp_path, data).rows == ROWS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.replace("&", "?"), r"line 8, column 4: unknown glyph '\?'"),
        (CLEAN.replace("&", ""), "line 8, column 16: this row has 15 cells, and the others have 16"),
        ("....\n....\n", "4 by 2; each side must be 16 to 64"),
        ("\n\n", "empty"),
        (b"\xff\xff..", "line 1: not valid utf-8"),
        (CLEAN * 2000, "larger than the limit"),
    ],
    ids=range(6),
)
def test_a_bad_map_says_what_is_wrong_and_where(tmp_path, data, message):
    with pytest.raises(SkirmishError, match=message):
        read(tmp_path, data)


@given(st.integers(0, len(CLEAN)), st.integers(0, 20), st.text(max_size=20))
def test_any_text_is_a_whole_map_or_has_problems(at, cut, inserted):
    board, problems = parse_map(CLEAN[:at] + inserted + CLEAN[at + cut :], GLYPHS, "map")
    assert problems or all(len(row) == board.width and set(row) <= set(GLYPHS) for row in board.rows)
