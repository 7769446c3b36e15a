class Stopwatch:
    # the last segment is the lap in progress
    def __init__(self):
        self.state = "stopped"
        self.segments = [0]

    @property
    def running(self):
        return self.state == "running"

    @property
    def elapsed(self):
        return sum(self.segments)

    def start(self):
        if self.state == "running":
            raise ValueError("already started")
        self.state = "running"

    def stop(self):
        self.state = "stopped"

    def tick(self, n=1):
        if self.state == "running":
            self.segments[-1] += n

    def lap(self):
        if self.state != "running":
            raise ValueError("not started")
        self.segments.append(0)
        return self.segments[-2]

    def laps(self):
        return self.segments[:-1]

    def reset(self):
        self.state = "stopped"
        self.segments = [0]
