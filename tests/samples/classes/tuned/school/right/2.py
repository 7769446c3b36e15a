class School:
    def __init__(self):
        self.__students = {}
        self.__count = 0

    def enroll(self, name, grade):
        if name in self.__students:
            raise ValueError(name)
        self.__students[name] = grade
        self.__count += 1

    def withdraw(self, name):
        self.__students.pop(name)
        self.__count -= 1

    def grade_of(self, name):
        return self.__students[name]

    def students_in(self, grade):
        return sorted(n for n, g in self.__students.items() if g == grade)

    def end_year(self):
        gone = sorted(n for n, g in self.__students.items() if g == 6)
        self.__students = {n: g + 1 for n, g in self.__students.items() if g != 6}
        self.__count -= len(gone)
        return gone

    def __len__(self):
        return self.__count
