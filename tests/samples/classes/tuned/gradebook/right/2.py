class Gradebook:
    def __init__(self):
        self.__marks = {}
        self.__totals = {}

    def add_student(self, name):
        if name in self.__marks:
            raise ValueError(name)
        self.__marks[name] = []
        self.__totals[name] = 0

    def record(self, name, score):
        self.__marks[name].append(score)
        self.__totals[name] += score

    def average(self, name):
        count = len(self.__marks[name])
        return self.__totals[name] / count if count else 0.0

    def best(self, name):
        return sorted(self.__marks[name])[-1]

    def passing(self):
        return [n for n in sorted(self.__marks) if self.average(n) >= 60]

    def students(self):
        return [*self.__marks]
