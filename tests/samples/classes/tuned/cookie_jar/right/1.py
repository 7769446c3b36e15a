class CookieJar:
    def __init__(self, capacity=12):
        if capacity < 0:
            raise ValueError("Capacity cannot be negative")
        self.limit = capacity
        self.cookies = 0

    @property
    def capacity(self):
        return self.limit

    @property
    def size(self):
        return self.cookies

    def deposit(self, n):
        if self.cookies + n > self.limit:
            raise ValueError("Jar would overflow")
        self.cookies += n

    def withdraw(self, n):
        if self.cookies < n:
            raise ValueError("Not enough cookies")
        self.cookies -= n

    def is_full(self):
        return self.cookies == self.limit

    def __str__(self):
        return "*" * self.cookies
