class Scoreboard:
    def __init__(self):
        self.players = set()
        self.log = []

    def join(self, name):
        if name in self.players:
            raise ValueError("duplicate")
        self.players.add(name)

    def award(self, name, points):
        if name not in self.players:
            raise KeyError(name)
        self.log.append((name, points))

    def score(self, name):
        if name not in self.players:
            raise KeyError(name)
        return sum(p for who, p in self.log if who == name)

    def ranking(self):
        rows = []
        for name in self.players:
            rows.append((-sum(p for who, p in self.log if who == name), name))
        return [name for _, name in sorted(rows)]

    def reset(self):
        self.log.clear()

    @property
    def total(self):
        return sum(p for _, p in self.log)
