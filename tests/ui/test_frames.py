import pyte
from hypothesis import given
from hypothesis import strategies as st

from skirmish.ui.terminal.frames import FrameDiffer

STYLES = ["", "1;38;5;231;48;5;26", "38;5;144;48;5;235", "38;5;238;48;5;235", "4;30;106", "7", "97;41"]
runs = st.tuples(
    st.integers(1, 4), st.integers(1, 12), st.sampled_from(STYLES), st.text(" .a→", min_size=1, max_size=8)
)


def looks(screen):
    """What the eye can tell apart: a plain space has no foreground."""
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [cell.bg if cell.data == " " and not (cell.reverse or cell.underscore) else cell for cell in cells]


@given(st.lists(st.lists(runs, max_size=8), max_size=5))
def test_a_reduced_frame_looks_the_same_as_the_whole_one(frames):
    whole, reduced, differ = pyte.Screen(80, 4), pyte.Screen(80, 4), FrameDiffer()
    for frame in frames:
        data = "".join(f"\x1b[{row};{column}H\x1b[{style}m{text}\x1b[0m" for row, column, style, text in frame)
        pyte.Stream(whole).feed(data)
        pyte.Stream(reduced).feed(differ.reduce(data))
        assert looks(reduced) == looks(whole)


def test_only_what_changed_is_sent_until_the_screen_is_forgotten():
    differ = FrameDiffer()
    differ.reduce("\x1b[1;1Hhello")
    assert differ.reduce("\x1b[1;1Hhello") == ""
    assert differ.reduce("\x1b[1;1Hhallo") == "\x1b[1;2Ha"
    differ.forget()
    assert differ.reduce("\x1b[1;1Hhallo").endswith("hallo")


def test_a_wide_character_takes_two_columns():
    differ = FrameDiffer()
    differ.reduce("\x1b[1;1H機ab")
    assert differ.reduce("\x1b[1;1H機ac") == "\x1b[1;4Hc"


def test_other_sequences_pass_untouched():
    assert FrameDiffer().reduce("\x1b[?1049h") == "\x1b[?1049h"
