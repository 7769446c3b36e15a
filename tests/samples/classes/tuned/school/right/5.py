from dataclasses import dataclass, field

TOP_GRADE = 6


@dataclass
class School:
    year: int = 0
    started: dict = field(default_factory=dict)

    def enroll(self, name, grade):
        if name in self.started:
            raise ValueError(f"{name} is here already")
        self.started[name] = self.year - grade

    def withdraw(self, name):
        del self.started[name]

    def grade_of(self, name):
        return self.year - self.started[name]

    def students_in(self, grade):
        return [n for n in sorted(self.started) if self.year - self.started[n] == grade]

    def end_year(self):
        leavers = self.students_in(TOP_GRADE)
        for name in leavers:
            del self.started[name]
        self.year += 1
        return leavers

    def __len__(self):
        return len(self.started)
