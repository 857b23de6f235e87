"""A line of text that the player types. It does not blink, so an idle screen sends nothing."""

from skirmish.ui.text import Line


class TextField:
    def __init__(self, text: str = "", longest: int = 40) -> None:
        self.text, self._longest = text, longest

    def press(self, key: str) -> bool:
        """Whether the key was one that edits."""
        if key == "backspace" and self.text:
            self.text = self.text[:-1]
        elif len(key) == 1 and key.isprintable():
            self.text = (self.text + key)[: self._longest]
        else:
            return False
        return True

    def line(self) -> Line:
        return [(self.text, "strong"), (" ", "cursor")]
