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

    def append(self, title, seconds):
        """Add a song at the end."""
        pass

    def insert(self, index, title, seconds):
        """Add a song at index. Raise IndexError unless index is from 0 to size."""
        pass

    def remove(self, title):
        """Remove the first song with the title. Return whether there was one."""
        pass

    def index_of(self, title):
        """Return the index of the first song with the title, or -1."""
        pass

    def play_next(self):
        """Remove the first song and return its title. Raise IndexError if there is none."""
        pass

    def total_time(self):
        """Return the total length in minutes and seconds, as in "3:05"."""
        pass

    def reverse(self):
        """Reverse the order of the songs in place."""
        pass

    def __str__(self):
        """Return the titles, as in "Rain -> Dusk", or "(empty)"."""
        pass
