class WordCounter:
    def __init__(self):
        self.seen = []

    def add_text(self, text):
        self.seen += text.lower().split()

    def count(self, word):
        return self.seen.count(word.lower())

    def total(self):
        return len(self.seen)

    def words(self):
        return sorted(set(self.seen))

    def most_common(self):
        if not self.seen:
            raise ValueError("no words yet")
        return max(sorted(self.seen), key=self.seen.count)

    def forget(self, word):
        word = word.lower()
        if word not in self.seen:
            raise KeyError(word)
        self.seen = [w for w in self.seen if w != word]
