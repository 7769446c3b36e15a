class WordCounter:
    def __init__(self):
        self._data = {}

    def _key(self, word):
        return word.lower()

    def _bump(self, word):
        self._data[self._key(word)] = self.count(word) + 1

    def add_text(self, text):
        for word in text.split():
            self._bump(word)

    def count(self, word):
        return self._data.get(self._key(word), 0)

    def total(self):
        return sum(self.count(w) for w in self.words())

    def words(self):
        return sorted(self._data)

    def most_common(self):
        if self.total() == 0:
            raise ValueError("counter is empty")
        return max(self.words(), key=self.count)

    def forget(self, word):
        if self.count(word) == 0:
            raise KeyError(word)
        del self._data[self._key(word)]
