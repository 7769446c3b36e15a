class Playlist:
    """A queue of songs, each with its own title."""

    def __init__(self) -> None:
        """Create an empty playlist."""
        self._songs: list[tuple[str, int]] = []

    def add(self, title: str, seconds: int) -> None:
        """Add a song of positive length at the end.

        Raise ValueError if the title is already in the playlist.
        """
        assert seconds > 0
        if any(t == title for t, _ in self._songs):
            raise ValueError("duplicate title")
        self._songs.append((title, seconds))

    def remove(self, title: str) -> None:
        """Remove a song. Raise KeyError if it is not in the playlist."""
        for i, (t, _) in enumerate(self._songs):
            if t == title:
                del self._songs[i]
                return
        raise KeyError(title)

    def play_next(self) -> str:
        """Remove the first song and return its title. Raise IndexError if empty."""
        if not self._songs:
            raise IndexError("empty playlist")
        return self._songs.pop(0)[0]

    def titles(self) -> list[str]:
        """Return a new list of the titles, in playing order."""
        return [t for t, _ in self._songs]

    def total_seconds(self) -> int:
        """Return the total length of the songs in the playlist."""
        return sum(s for _, s in self._songs)

    def longest(self) -> str | None:
        """Return the longest song's title (the earliest on a tie), or None if empty."""
        if not self._songs:
            return None
        return max(self._songs, key=lambda song: song[1])[0]

    def __len__(self) -> int:
        """Return the number of songs."""
        return len(self._songs)
