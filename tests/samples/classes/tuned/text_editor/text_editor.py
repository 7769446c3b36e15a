class TextEditor:
    """One line of text with a cursor between its characters."""

    def __init__(self, text: str = "") -> None:
        """Start with text, and the cursor at its end."""
        self._text = text
        self._cursor = len(text)
        self._history: list[tuple[str, int]] = []

    @property
    def text(self) -> str:
        """The whole text."""
        return self._text

    @property
    def cursor(self) -> int:
        """The number of characters to the left of the cursor."""
        return self._cursor

    def insert(self, chars: str) -> None:
        """Insert chars (not empty) at the cursor, which ends up after them."""
        assert chars
        self._history.append((self._text, self._cursor))
        self._text = self._text[:self._cursor] + chars + self._text[self._cursor:]
        self._cursor += len(chars)

    def backspace(self) -> None:
        """Delete the character left of the cursor. At the start of the text, do nothing."""
        if self._cursor > 0:
            self._history.append((self._text, self._cursor))
            self._text = self._text[:self._cursor - 1] + self._text[self._cursor:]
            self._cursor -= 1

    def move(self, steps: int) -> None:
        """Move the cursor right by steps (left if negative), stopping at either end."""
        self._cursor = max(0, min(len(self._text), self._cursor + steps))

    def undo(self) -> None:
        """Put text and cursor back as they were just before the last change to the text
        that is not yet undone. Raise IndexError if there is no such change.
        """
        if not self._history:
            raise IndexError("nothing to undo")
        self._text, self._cursor = self._history.pop()
