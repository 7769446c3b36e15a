class WordCounter:
    """Counts words. Every method ignores case, and words are reported in lower case."""

    def __init__(self) -> None:
        """Start with no words."""
        self._counts: dict[str, int] = {}

    def add_text(self, text: str) -> None:
        """Count each whitespace-separated word of text."""
        for word in text.lower().split():
            self._counts[word] = self._counts.get(word, 0) + 1

    def count(self, word: str) -> int:
        """How often the word has been counted; 0 if never."""
        return self._counts.get(word.lower(), 0)

    def total(self) -> int:
        """The number of words, with repeats."""
        return sum(self._counts.values())

    def words(self) -> list[str]:
        """A new sorted list of the distinct words."""
        return sorted(self._counts)

    def most_common(self) -> str:
        """The most frequent word; on a tie, the first in sorted order. ValueError if there are no words."""
        if not self._counts:
            raise ValueError("no words")
        return min(self._counts, key=lambda word: (-self._counts[word], word))

    def forget(self, word: str) -> None:
        """Drop all occurrences of the word. KeyError if there are none."""
        if word.lower() not in self._counts:
            raise KeyError(word)
        del self._counts[word.lower()]
