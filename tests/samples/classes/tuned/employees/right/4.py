class Employee:
    def __init__(self, name, salary):
        self._who = name
        self._pay = salary

    def _bonus(self):
        return 0

    @property
    def name(self):
        return self._who

    @property
    def salary(self):
        return self._pay

    def give_raise(self, amount):
        if amount <= 0:
            raise ValueError("must be positive")
        self._pay = self.salary + amount

    def annual_pay(self):
        return self.salary * 12 + self._bonus()


class Manager(Employee):
    def __init__(self, name, salary):
        super().__init__(name, salary)
        self._people = []

    def _bonus(self):
        return 500 * len(self.report_names())

    def add_report(self, employee):
        if employee.name in self.report_names():
            raise ValueError("already reports here")
        self._people.append(employee)

    def report_names(self):
        return [p.name for p in self._people]
