"""Big letters, and the picture on the title screen."""

from skirmish.ui.text import Line

# Five pixels tall; two pixels make one row of the screen.
_LETTERS = {
    "A": (".##.", "#..#", "####", "#..#", "#..#"),
    "C": (".###", "#...", "#...", "#...", ".###"),
    "D": ("###.", "#..#", "#..#", "#..#", "###."),
    "E": ("####", "#...", "###.", "#...", "####"),
    "F": ("####", "#...", "###.", "#...", "#..."),
    "H": ("#..#", "#..#", "####", "#..#", "#..#"),
    "I": ("###", ".#.", ".#.", ".#.", "###"),
    "K": ("#..#", "#.#.", "##..", "#.#.", "#..#"),
    "M": ("#...#", "##.##", "#.#.#", "#...#", "#...#"),
    "O": (".##.", "#..#", "#..#", "#..#", ".##."),
    "R": ("###.", "#..#", "###.", "#.#.", "#..#"),
    "S": (".###", "#...", ".##.", "...#", "###."),
    "T": ("#####", "..#..", "..#..", "..#..", "..#.."),
    "V": ("#...#", "#...#", "#...#", ".#.#.", "..#.."),
    "W": ("#...#", "#...#", "#.#.#", "##.##", "#...#"),
    "Y": ("#...#", ".#.#.", "..#..", "..#..", "..#.."),
}
_HALVES = {"##": "█", "#.": "▀", ".#": "▄", "..": " "}


def big_word(word: str, double: bool) -> list[str]:
    """Three rows tall in half blocks, or five rows tall and twice as wide in whole ones."""
    rows = [".".join(_LETTERS[letter][y] for letter in word.upper()) for y in range(5)]
    if double:
        return [row.replace("#", "██").replace(".", "  ") for row in rows]
    rows.append("." * len(rows[0]))
    return ["".join(_HALVES[a + b] for a, b in zip(rows[y], rows[y + 1], strict=True)) for y in (0, 2, 4)]


_MACHINE = r"""
            |   ___
            |  /___\
      ____  \_|[=@=]|_   ____
     /####\__/ \___/ \__/####\
     \____/ |  |:::|  | \____/
      |==|  \__|___|__/  |==|____________
     _|__|_   /=====\   [|__|__::::___|==-*
    |\####/| /__/ \__\    ""  |_|
    | \##/ | |##| |##|
     \ \/ /  <__> <__>
      \__/  /__/   \__\
 .,"  . ,  /____| |____\  . ",,  .  "  ,.
"""
_PAINT = {"@": "bad", "*": "tracer", "#": "friend", ":": "dusk", "=": "faint"}


def machine_picture() -> list[Line]:
    *body, feet = _MACHINE.strip("\n").split("\n")
    lines: list[Line] = [[(glyph, _PAINT.get(glyph, "steel")) for glyph in row] for row in body]
    return [*lines, [(glyph, "good" if glyph in '.,"' else "steel") for glyph in feet]]
