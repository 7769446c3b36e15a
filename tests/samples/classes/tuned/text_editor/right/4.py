class TextEditor:
    def __init__(self, text=""):
        self._buf = text
        self._i = 0
        self._saved = []
        self.move(len(text))

    def _replace(self, start, chars):
        self._saved.append((self.text, self.cursor))
        self._buf = self.text[:start] + chars + self.text[self.cursor:]
        self._i = start
        self.move(len(chars))

    @property
    def text(self):
        return self._buf

    @property
    def cursor(self):
        return self._i

    def insert(self, chars):
        self._replace(self.cursor, chars)

    def backspace(self):
        if self.cursor > 0:
            self._replace(self.cursor - 1, "")

    def move(self, steps):
        self._i = max(0, min(self.cursor + steps, len(self.text)))

    def undo(self):
        if not self._saved:
            raise IndexError("cannot undo")
        text, cursor = self._saved.pop()
        self._buf = text
        self._i = cursor
