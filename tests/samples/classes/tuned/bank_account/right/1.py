class BankAccount:
    def __init__(self, owner, balance=0):
        self.name = owner
        self.money = balance
        self.log = []

    @property
    def owner(self):
        return self.name

    @property
    def balance(self):
        return self.money

    def deposit(self, amount):
        if amount <= 0:
            raise ValueError("Invalid deposit")
        self.money += amount
        self.log.append(amount)

    def withdraw(self, amount):
        if amount <= 0:
            raise ValueError("Invalid withdrawal")
        if amount > self.money:
            raise ValueError("Insufficient funds")
        self.money -= amount
        self.log.append(-amount)

    def transfer(self, other, amount):
        self.withdraw(amount)
        other.deposit(amount)

    def history(self):
        return self.log[:]
