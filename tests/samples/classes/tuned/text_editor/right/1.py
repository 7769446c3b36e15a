class TextEditor:
    def __init__(self, text=""):
        self.line = text
        self.pos = len(text)
        self.past = []

    @property
    def text(self):
        return self.line

    @property
    def cursor(self):
        return self.pos

    def insert(self, chars):
        self.past.append((self.line, self.pos))
        self.line = self.line[:self.pos] + chars + self.line[self.pos:]
        self.pos += len(chars)

    def backspace(self):
        if self.pos == 0:
            return
        self.past.append((self.line, self.pos))
        self.line = self.line[:self.pos - 1] + self.line[self.pos:]
        self.pos -= 1

    def move(self, steps):
        self.pos += steps
        if self.pos < 0:
            self.pos = 0
        elif self.pos > len(self.line):
            self.pos = len(self.line)

    def undo(self):
        if len(self.past) == 0:
            raise IndexError("Nothing to undo")
        self.line, self.pos = self.past.pop()
