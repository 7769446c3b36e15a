class Stopwatch:
    def __init__(self):
        self.reset()

    def _expect(self, running):
        if self.running != running:
            raise ValueError("wrong state")

    @property
    def running(self):
        return self._active

    @property
    def elapsed(self):
        return self._count

    def start(self):
        self._expect(False)
        self._active = True

    def stop(self):
        self._active = False

    def tick(self, n=1):
        if self.running:
            self._count = self.elapsed + n

    def lap(self):
        self._expect(True)
        self._marks.append(self.elapsed)
        return self.laps()[-1]

    def laps(self):
        return [b - a for a, b in zip(self._marks, self._marks[1:])]

    def reset(self):
        self.stop()
        self._count = 0
        self._marks = [0]
