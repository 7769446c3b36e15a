class BankAccount:
    def __init__(self, owner, balance=0):
        self.__owner = owner
        self.__total = balance
        self.__entries = []
        self.__count = 0

    @property
    def owner(self):
        return self.__owner

    @property
    def balance(self):
        return self.__total

    def deposit(self, amount):
        if amount < 1:
            raise ValueError(amount)
        self.__entries.append(amount)
        self.__count += 1
        self.__total += amount

    def withdraw(self, amount):
        if not 0 < amount <= self.__total:
            raise ValueError(amount)
        self.__entries.append(-amount)
        self.__count += 1
        self.__total -= amount

    def transfer(self, other, amount):
        self.withdraw(amount)
        other.__entries.append(amount)
        other.__count += 1
        other.__total += amount

    def history(self):
        return [self.__entries[i] for i in range(self.__count)]
