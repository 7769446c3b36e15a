class Employee:
    def __init__(self, name, salary):
        self.__name = name
        self.__salary = salary
        self.__yearly = salary * 12

    @property
    def name(self):
        return self.__name

    @property
    def salary(self):
        return self.__salary

    def give_raise(self, amount):
        if amount < 1:
            raise ValueError(amount)
        self.__salary += amount
        self.__yearly += amount * 12

    def annual_pay(self):
        return self.__yearly


class Manager(Employee):
    def __init__(self, name, salary):
        super().__init__(name, salary)
        self.__staff = []
        self.__bonus = 0

    def add_report(self, employee):
        if any(e.name == employee.name for e in self.__staff):
            raise ValueError(employee.name)
        self.__staff.append(employee)
        self.__bonus += 500

    def report_names(self):
        return [e.name for e in self.__staff]

    def annual_pay(self):
        return super().annual_pay() + self.__bonus
