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
        song = Song(title, seconds)
        if self.head is None:
            self.head = song
        else:
            self.tail.next = song
        self.tail = song
        self.size += 1

    def insert(self, index, title, seconds):
        """Add a song at index. Raise IndexError unless index is from 0 to size."""
        if index < 0 or index > self.size:
            raise IndexError("bad index")
        song = Song(title, seconds)
        if index == 0:
            song.next = self.head
            self.head = song
        else:
            before = self.head
            for i in range(index - 1):
                before = before.next
            song.next = before.next
            before.next = song
        if song.next is None:
            self.tail = song
        self.size += 1

    def remove(self, title):
        """Remove the first song with the title. Return whether there was one."""
        previous = None
        current = self.head
        while current is not None:
            if current.title == title:
                if previous is None:
                    self.head = current.next
                else:
                    previous.next = current.next
                if current is self.tail:
                    self.tail = previous
                self.size -= 1
                return True
            previous = current
            current = current.next
        return False

    def index_of(self, title):
        """Return the index of the first song with the title, or -1."""
        position = 0
        current = self.head
        while current is not None:
            if current.title == title:
                return position
            position += 1
            current = current.next
        return -1

    def play_next(self):
        """Remove the first song and return its title. Raise IndexError if there is none."""
        if self.size == 0:
            raise IndexError("the playlist is empty")
        first = self.head
        self.head = first.next
        self.size = self.size - 1
        if self.size == 0:
            self.tail = None
        return first.title

    def total_time(self):
        """Return the total length in minutes and seconds, as in "3:05"."""
        total = 0
        current = self.head
        while current is not None:
            total += current.seconds
            current = current.next
        minutes = total // 60
        seconds = total % 60
        if seconds < 10:
            return str(minutes) + ":0" + str(seconds)
        return str(minutes) + ":" + str(seconds)

    def reverse(self):
        """Reverse the order of the songs in place."""
        previous = None
        current = self.head
        self.tail = self.head
        while current is not None:
            following = current.next
            current.next = previous
            previous = current
            current = following
        self.head = previous

    def __str__(self):
        """Return the titles, as in "Rain -> Dusk", or "(empty)"."""
        if self.head is None:
            return "(empty)"
        text = self.head.title
        current = self.head.next
        while current is not None:
            text = text + " -> " + current.title
            current = current.next
        return text
