class School:
    def __init__(self):
        self._records = []

    def _find(self, name):
        for record in self._records:
            if record[0] == name:
                return record
        return None

    def enroll(self, name, grade):
        if self._find(name) is not None:
            raise ValueError("enrolled already")
        self._records.append((name, grade))

    def withdraw(self, name):
        self._records.remove((name, self.grade_of(name)))

    def grade_of(self, name):
        record = self._find(name)
        if record is None:
            raise KeyError(name)
        return record[1]

    def students_in(self, grade):
        return sorted(r[0] for r in self._records if r[1] == grade)

    def end_year(self):
        leavers = self.students_in(6)
        for name in leavers:
            self.withdraw(name)
        self._records = [(n, g + 1) for n, g in self._records]
        return leavers

    def __len__(self):
        return len(self._records)
