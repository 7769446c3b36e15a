class Employee:
    def __init__(self, name, salary):
        self._record = {"name": name, "steps": [salary]}

    @property
    def name(self):
        return self._record["name"]

    @property
    def salary(self):
        return sum(self._record["steps"])

    def give_raise(self, amount):
        if not amount > 0:
            raise ValueError("not a raise")
        self._record["steps"].append(amount)

    def annual_pay(self):
        return sum(12 * step for step in self._record["steps"])


class Manager(Employee):
    def __init__(self, name, salary):
        super().__init__(name, salary)
        self._record["reports"] = {}

    def add_report(self, employee):
        if employee.name in self._record["reports"]:
            raise ValueError("name taken")
        self._record["reports"][employee.name] = employee

    def report_names(self):
        return list(self._record["reports"])

    def annual_pay(self):
        return 12 * sum(self._record["steps"]) + 500 * len(self._record["reports"])
