from collections import deque
from dataclasses import dataclass


@dataclass
class _Song:
    title: str
    seconds: int


class Playlist:
    def __init__(self):
        self.queue = deque()

    def add(self, title, seconds):
        if any(song.title == title for song in self.queue):
            raise ValueError(f"{title} is already queued")
        self.queue.append(_Song(title, seconds))

    def remove(self, title):
        kept = deque(song for song in self.queue if song.title != title)
        if len(kept) == len(self.queue):
            raise KeyError(title)
        self.queue = kept

    def play_next(self):
        return self.queue.popleft().title

    def titles(self):
        return [song.title for song in self.queue]

    def total_seconds(self):
        return sum(song.seconds for song in self.queue)

    def longest(self):
        ranked = sorted(self.queue, key=lambda song: -song.seconds)
        return ranked[0].title if ranked else None

    def __len__(self):
        return len(self.queue)
