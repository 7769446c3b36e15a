class WordCounter:
    def __init__(self):
        self.freq = {}

    def add_text(self, text):
        for w in text.lower().split():
            if w in self.freq:
                self.freq[w] += 1
            else:
                self.freq[w] = 1

    def count(self, word):
        return self.freq.get(word.lower(), 0)

    def total(self):
        return sum(self.freq.values())

    def words(self):
        return sorted(self.freq.keys())

    def most_common(self):
        if len(self.freq) == 0:
            raise ValueError("empty")
        best = None
        for w in sorted(self.freq):
            if best is None or self.freq[w] > self.freq[best]:
                best = w
        return best

    def forget(self, word):
        del self.freq[word.lower()]
