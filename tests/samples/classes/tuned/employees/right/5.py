from dataclasses import dataclass, field


@dataclass(eq=False)
class Employee:
    name: str
    salary: int

    def give_raise(self, amount):
        if amount <= 0:
            raise ValueError
        self.salary += amount

    def annual_pay(self):
        return 12 * self.salary


@dataclass(eq=False)
class Manager(Employee):
    names: list = field(default_factory=list, init=False)

    def add_report(self, employee):
        if employee.name in self.names:
            raise ValueError
        self.names.append(employee.name)

    def report_names(self):
        return self.names.copy()

    def annual_pay(self):
        return super().annual_pay() + 500 * len(self.names)
