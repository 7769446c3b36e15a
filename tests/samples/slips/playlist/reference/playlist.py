class Song:
    def __init__(self, title, seconds):
        self.title = title
        self.seconds = seconds
        self.next = None


class Playlist:
    def __init__(self):
        self.head = None
        self.tail = None
        self.size = 0

    def _songs(self):
        song = self.head
        while song:
            yield song
            song = song.next

    def _relink(self, songs):
        for song, after in zip(songs, songs[1:] + [None]):
            song.next = after
        self.head, self.tail = (songs[0], songs[-1]) if songs else (None, None)
        self.size = len(songs)

    def append(self, title, seconds):
        """Add a song at the end."""
        self._relink([*self._songs(), Song(title, seconds)])

    def insert(self, index, title, seconds):
        """Add a song at index. Raise IndexError unless index is from 0 to size."""
        if not 0 <= index <= self.size:
            raise IndexError(index)
        songs = list(self._songs())
        songs.insert(index, Song(title, seconds))
        self._relink(songs)

    def remove(self, title):
        """Remove the first song with the title. Return whether there was one."""
        songs = list(self._songs())
        for song in songs:
            if song.title == title:
                songs.remove(song)
                self._relink(songs)
                return True
        return False

    def index_of(self, title):
        """Return the index of the first song with the title, or -1."""
        return next((i for i, song in enumerate(self._songs()) if song.title == title), -1)

    def play_next(self):
        """Remove the first song and return its title. Raise IndexError if there is none."""
        songs = list(self._songs())
        first = songs.pop(0)
        self._relink(songs)
        return first.title

    def total_time(self):
        """Return the total length in minutes and seconds, as in "3:05"."""
        return "%d:%02d" % divmod(sum(song.seconds for song in self._songs()), 60)

    def reverse(self):
        """Reverse the order of the songs in place."""
        self._relink(list(self._songs())[::-1])

    def __str__(self):
        """Return the titles, as in "Rain -> Dusk", or "(empty)"."""
        return " -> ".join(song.title for song in self._songs()) or "(empty)"
