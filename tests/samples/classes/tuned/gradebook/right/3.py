class Gradebook:
    def __init__(self):
        self._roll = []
        self._log = []  # (name, score) pairs

    def add_student(self, name):
        if name in self._roll:
            raise ValueError("twice")
        self._roll.append(name)

    def record(self, name, score):
        if name not in self._roll:
            raise KeyError(name)
        self._log.append((name, score))

    def average(self, name):
        if name not in self._roll:
            raise KeyError(name)
        total = count = 0
        for who, score in self._log:
            if who == name:
                total += score
                count += 1
        return total / max(count, 1)

    def best(self, name):
        return max(s for who, s in self._log if who == name)

    def passing(self):
        return sorted(n for n in self._roll if self.average(n) >= 60)

    def students(self):
        return self._roll[:]
