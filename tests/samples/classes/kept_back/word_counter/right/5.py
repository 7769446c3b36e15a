from collections import Counter
from dataclasses import dataclass, field


@dataclass(slots=True)
class WordCounter:
    tally: Counter = field(default_factory=Counter)

    def add_text(self, text):
        self.tally.update(text.lower().split())

    def count(self, word):
        return self.tally[word.lower()]

    def total(self):
        return self.tally.total()

    def words(self):
        return sorted(self.tally)

    def most_common(self):
        if not self.tally:
            raise ValueError("no words")
        ranked = sorted(self.tally.items(), key=lambda p: (-p[1], p[0]))
        return ranked[0][0]

    def forget(self, word):
        self.tally.pop(word.lower())
