class Stopwatch:
    def __init__(self):
        self.on = False
        self.time = 0
        self.lap_list = []

    @property
    def running(self):
        return self.on

    @property
    def elapsed(self):
        return self.time

    def start(self):
        if self.on:
            raise ValueError("running")
        self.on = True

    def stop(self):
        self.on = False

    def tick(self, n=1):
        if self.on:
            self.time += n

    def lap(self):
        if not self.on:
            raise ValueError("stopped")
        length = self.time - sum(self.lap_list)
        self.lap_list.append(length)
        return length

    def laps(self):
        return self.lap_list.copy()

    def reset(self):
        self.on = False
        self.time = 0
        self.lap_list = []
