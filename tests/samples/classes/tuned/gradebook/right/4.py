class Gradebook:
    def __init__(self):
        self._book = {}

    def _scores_of(self, name):
        if name not in self.students():
            raise KeyError(name)
        return self._book[name]

    def _passes(self, name):
        return self.average(name) >= 60

    def add_student(self, name):
        if name in self.students():
            raise ValueError("already there")
        self._book[name] = []

    def record(self, name, score):
        self._scores_of(name).append(score)

    def average(self, name):
        scores = self._scores_of(name)
        if not scores:
            return 0.0
        return sum(scores) / len(scores)

    def best(self, name):
        return max(self._scores_of(name))

    def passing(self):
        return sorted(filter(self._passes, self.students()))

    def students(self):
        return list(self._book)
