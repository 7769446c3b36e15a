class WordCounter:
    def __init__(self):
        self.__table = {}
        self.__total = 0

    def add_text(self, text):
        parts = text.lower().split()
        for part in parts:
            self.__table[part] = self.__table.get(part, 0) + 1
        self.__total += len(parts)

    def count(self, word):
        word = word.lower()
        if word not in self.__table:
            return 0
        return self.__table[word]

    def total(self):
        return self.__total

    def words(self):
        keys = list(self.__table)
        keys.sort()
        return keys

    def most_common(self):
        if self.__total == 0:
            raise ValueError("nothing counted")
        top = max(self.__table.values())
        return min(w for w, n in self.__table.items() if n == top)

    def forget(self, word):
        n = self.__table.pop(word.lower())
        self.__total -= n
