class Gradebook:
    def __init__(self):
        self.grades = {}

    def add_student(self, name):
        if name in self.grades:
            raise ValueError("Duplicate student")
        self.grades[name] = []

    def record(self, name, score):
        self.grades[name].append(score)

    def average(self, name):
        marks = self.grades[name]
        if len(marks) == 0:
            return 0.0
        return sum(marks) / len(marks)

    def best(self, name):
        return max(self.grades[name])

    def passing(self):
        names = []
        for name in self.grades:
            if self.average(name) >= 60:
                names.append(name)
        return sorted(names)

    def students(self):
        return list(self.grades.keys())
