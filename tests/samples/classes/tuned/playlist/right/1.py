class Playlist:
    def __init__(self):
        self.tracks = []

    def add(self, title, seconds):
        for track in self.tracks:
            if track[0] == title:
                raise ValueError("already in playlist")
        self.tracks.append((title, seconds))

    def remove(self, title):
        for track in self.tracks:
            if track[0] == title:
                self.tracks.remove(track)
                return
        raise KeyError(title)

    def play_next(self):
        track = self.tracks.pop(0)
        return track[0]

    def titles(self):
        result = []
        for track in self.tracks:
            result.append(track[0])
        return result

    def total_seconds(self):
        total = 0
        for track in self.tracks:
            total += track[1]
        return total

    def longest(self):
        best = None
        best_time = 0
        for name, time in self.tracks:
            if time > best_time:
                best = name
                best_time = time
        return best

    def __len__(self):
        return len(self.tracks)
