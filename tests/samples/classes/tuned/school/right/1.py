class School:
    def __init__(self):
        self.roster = {}

    def enroll(self, name, grade):
        if name in self.roster:
            raise ValueError("Already enrolled")
        self.roster[name] = grade

    def withdraw(self, name):
        del self.roster[name]

    def grade_of(self, name):
        return self.roster[name]

    def students_in(self, grade):
        names = []
        for name in self.roster:
            if self.roster[name] == grade:
                names.append(name)
        return sorted(names)

    def end_year(self):
        leaving = []
        for name in sorted(self.roster):
            if self.roster[name] == 6:
                leaving.append(name)
                del self.roster[name]
            else:
                self.roster[name] += 1
        return leaving

    def __len__(self):
        return len(self.roster)
