class Scoreboard:
    def __init__(self):
        self.points = {}

    def join(self, name):
        if name in self.points:
            raise ValueError("Already playing")
        self.points[name] = 0

    def award(self, name, points):
        self.points[name] += points

    def score(self, name):
        return self.points[name]

    def ranking(self):
        return sorted(self.points, key=lambda n: (-self.points[n], n))

    def reset(self):
        for name in self.points:
            self.points[name] = 0

    @property
    def total(self):
        return sum(self.points.values())
