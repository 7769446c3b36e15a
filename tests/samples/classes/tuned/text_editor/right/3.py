class TextEditor:
    def __init__(self, text=""):
        self.left = text
        self.right = ""
        self.states = []

    @property
    def text(self):
        return self.left + self.right

    @property
    def cursor(self):
        return len(self.left)

    def insert(self, chars):
        self.states.append([self.left, self.right])
        self.left += chars

    def backspace(self):
        if self.left:
            self.states.append([self.left, self.right])
            self.left = self.left[:-1]

    def move(self, steps):
        whole = self.left + self.right
        split = max(0, len(self.left) + steps)
        self.left = whole[:split]
        self.right = whole[split:]

    def undo(self):
        if not self.states:
            raise IndexError("no history")
        self.left, self.right = self.states.pop()
