class FuelTank:
    """Keeps a log of what went in and out, and adds it up when asked."""

    def __init__(self, capacity):
        self.limit = capacity
        self.changes = []
        self.burns = []

    @property
    def capacity(self):
        return self.limit

    @property
    def level(self):
        return sum(self.changes)

    def fill(self, litres):
        spill = max(0, sum(self.changes) + litres - self.limit)
        self.changes.append(litres - spill)
        return spill

    def burn(self, litres):
        if sum(self.changes) < litres:
            raise ValueError("tank would run dry")
        self.changes.append(-litres)
        self.burns.append(litres)

    def drain(self):
        left = sum(self.changes)
        self.changes = []
        return left

    def is_low(self):
        return sum(self.changes) / self.limit < 0.25

    def total_burned(self):
        return sum(self.burns)
