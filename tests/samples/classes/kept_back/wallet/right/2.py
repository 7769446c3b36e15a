class Wallet:
    def __init__(self, cents=0):
        self.__balance = cents
        self.__paid = []
        self.__spent = 0

    @property
    def balance(self):
        return self.__balance

    def add(self, cents):
        self.__balance = self.__balance + cents

    def spend(self, cents):
        if self.__balance < cents:
            raise ValueError("too expensive")
        self.__balance -= cents
        self.__paid.append(cents)
        self.__spent += cents

    def can_afford(self, cents):
        if self.__balance >= cents:
            return True
        return False

    def total_spent(self):
        return self.__spent

    def refund(self):
        if not self.__paid:
            raise IndexError("no payment")
        last = self.__paid.pop()
        self.__spent -= last
        self.__balance += last
        return last
