class TextEditor:
    def __init__(self, text=""):
        self.__chars = list(text)
        self.__length = len(text)
        self.__at = len(text)
        self.__undo = []

    @property
    def text(self):
        return "".join(self.__chars)

    @property
    def cursor(self):
        return self.__at

    def insert(self, chars):
        self.__undo.append((self.__chars[:], self.__at))
        self.__chars[self.__at:self.__at] = chars
        self.__at += len(chars)
        self.__length += len(chars)

    def backspace(self):
        if self.__at > 0:
            self.__undo.append((self.__chars[:], self.__at))
            self.__at -= 1
            del self.__chars[self.__at]
            self.__length -= 1

    def move(self, steps):
        self.__at = min(max(self.__at + steps, 0), self.__length)

    def undo(self):
        self.__chars, self.__at = self.__undo.pop()
        self.__length = len(self.__chars)
