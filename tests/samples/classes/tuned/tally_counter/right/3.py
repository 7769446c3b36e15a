class TallyCounter:
    # one list entry for each vote
    def __init__(self):
        self.marks = []

    def add(self, name, times=1):
        for _ in range(times):
            self.marks.append(name)

    def subtract(self, name):
        if name not in self.marks:
            raise KeyError(name)
        self.marks.remove(name)

    def count(self, name):
        return self.marks.count(name)

    def total(self):
        return len(self.marks)

    def leaders(self):
        best = 0
        names = []
        for name in sorted(set(self.marks)):
            n = self.marks.count(name)
            if n > best:
                best = n
                names = [name]
            elif n == best:
                names.append(name)
        return names

    def reset(self):
        self.marks = []
