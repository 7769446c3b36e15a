class Playlist:
    def __init__(self):
        self.__songs = []
        self.__total = 0
        self.__count = 0

    def add(self, title, seconds):
        if title in [s[0] for s in self.__songs]:
            raise ValueError(title)
        self.__songs.append([title, seconds])
        self.__total += seconds
        self.__count += 1

    def remove(self, title):
        for i in range(self.__count):
            if self.__songs[i][0] == title:
                self.__total -= self.__songs[i][1]
                self.__count -= 1
                del self.__songs[i]
                return
        raise KeyError(title)

    def play_next(self):
        if self.__count == 0:
            raise IndexError("nothing to play")
        title, seconds = self.__songs.pop(0)
        self.__total -= seconds
        self.__count -= 1
        return title

    def titles(self):
        return [s[0] for s in self.__songs]

    def total_seconds(self):
        return self.__total

    def longest(self):
        if self.__count == 0:
            return None
        return max(self.__songs, key=lambda s: s[1])[0]

    def __len__(self):
        return self.__count
