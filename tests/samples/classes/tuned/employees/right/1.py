class Employee:
    def __init__(self, name, salary):
        self.full_name = name
        self.monthly = salary

    @property
    def name(self):
        return self.full_name

    @property
    def salary(self):
        return self.monthly

    def give_raise(self, amount):
        if amount <= 0:
            raise ValueError("Invalid raise")
        self.monthly += amount

    def annual_pay(self):
        return self.monthly * 12


class Manager(Employee):
    def __init__(self, name, salary):
        Employee.__init__(self, name, salary)
        self.team = []

    def add_report(self, employee):
        for member in self.team:
            if member.name == employee.name:
                raise ValueError("Duplicate")
        self.team.append(employee)

    def report_names(self):
        return [member.name for member in self.team]

    def annual_pay(self):
        return self.monthly * 12 + len(self.team) * 500
