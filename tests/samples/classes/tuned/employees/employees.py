class Employee:
    """An employee with a monthly salary in whole dollars."""

    def __init__(self, name: str, salary: int) -> None:
        """Make an employee. The salary must not be negative."""
        assert salary >= 0
        self._name = name
        self._salary = salary

    @property
    def name(self) -> str:
        """The employee's name."""
        return self._name

    @property
    def salary(self) -> int:
        """The monthly salary."""
        return self._salary

    def give_raise(self, amount: int) -> None:
        """Increase the salary by amount. Raise ValueError unless it is positive."""
        if amount <= 0:
            raise ValueError("amount must be positive")
        self._salary += amount

    def annual_pay(self) -> int:
        """Return twelve months' salary."""
        return 12 * self._salary


class Manager(Employee):
    """An employee who has reports."""

    def __init__(self, name: str, salary: int) -> None:
        """Make a manager with no reports. The salary must not be negative."""
        super().__init__(name, salary)
        self._reports: list[Employee] = []

    def add_report(self, employee: Employee) -> None:
        """Add someone other than this manager as a report.

        Raise ValueError if a report already has that name.
        """
        assert employee is not self
        if employee.name in self.report_names():
            raise ValueError("already a report")
        self._reports.append(employee)

    def report_names(self) -> list[str]:
        """Return a new list of the reports' names, in the order added."""
        return [e.name for e in self._reports]

    def annual_pay(self) -> int:
        """Return twelve months' salary plus 500 per report."""
        return super().annual_pay() + 500 * len(self._reports)
