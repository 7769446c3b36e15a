class TextEditor:
    __slots__ = ("text", "cursor", "previous")

    def __init__(self, text=""):
        self.text = text
        self.cursor = len(text)
        self.previous = None

    def insert(self, chars):
        self.previous = (self.text, self.cursor, self.previous)
        for ch in chars:
            self.text = self.text[:self.cursor] + ch + self.text[self.cursor:]
            self.cursor += 1

    def backspace(self):
        if self.cursor:
            self.previous = (self.text, self.cursor, self.previous)
            self.cursor -= 1
            self.text = self.text[:self.cursor] + self.text[self.cursor + 1:]

    def move(self, steps):
        self.cursor = sorted([0, self.cursor + steps, len(self.text)])[1]

    def undo(self):
        if self.previous is None:
            raise IndexError("at the oldest version")
        self.text, self.cursor, self.previous = self.previous
