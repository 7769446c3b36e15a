from dataclasses import dataclass


@dataclass
class _Summary:
    total: int = 0
    count: int = 0
    top: int = 0


class Gradebook:
    PASS_MARK = 60

    def __init__(self):
        self.rows = dict()

    def add_student(self, name):
        if name in self.rows:
            raise ValueError(f"{name} is enrolled")
        self.rows[name] = _Summary()

    def record(self, name, score):
        if score not in range(101):
            raise ValueError("score out of range")
        row = self.rows[name]
        row.total += score
        row.count += 1
        row.top = max(row.top, score)

    def average(self, name):
        row = self.rows[name]
        return row.total / row.count if row.count else 0.0

    def best(self, name):
        return self.rows[name].top

    def passing(self):
        names = [n for n in self.rows if self.average(n) >= self.PASS_MARK]
        return sorted(names)

    def students(self):
        return list(self.rows)
