class Playlist:
    # dicts remember insertion order
    def __init__(self):
        self.lengths = {}

    def add(self, title, seconds):
        if title in self.lengths:
            raise ValueError("duplicate")
        self.lengths[title] = seconds

    def remove(self, title):
        del self.lengths[title]

    def play_next(self):
        if len(self.lengths) == 0:
            raise IndexError("empty")
        first = list(self.lengths)[0]
        del self.lengths[first]
        return first

    def titles(self):
        return list(self.lengths)

    def total_seconds(self):
        return sum(self.lengths.values())

    def longest(self):
        return max(self.lengths, key=self.lengths.get, default=None)

    def __len__(self):
        return len(self.lengths)
