from dataclasses import dataclass, field


@dataclass
class Stopwatch:
    running: bool = False
    elapsed: int = 0
    current: int = 0
    history: list = field(default_factory=list)

    def start(self):
        if self.running:
            raise ValueError("The stopwatch is running")
        self.running = True

    def stop(self):
        self.running = False

    def tick(self, n=1):
        if self.running:
            self.elapsed += n
            self.current += n

    def lap(self):
        if not self.running:
            raise ValueError("The stopwatch is stopped")
        self.history.append(self.current)
        self.current = 0
        return self.history[-1]

    def laps(self):
        return [*self.history]

    def reset(self):
        self.running = False
        self.elapsed = self.current = 0
        self.history.clear()
