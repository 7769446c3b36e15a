class CookieJar:
    def __init__(self, capacity=12):
        if capacity < 0:
            raise ValueError("bad capacity")
        self.max_cookies = capacity
        self.jar = []

    @property
    def capacity(self):
        return self.max_cookies

    @property
    def size(self):
        return len(self.jar)

    def deposit(self, n):
        if len(self.jar) + n > self.max_cookies:
            raise ValueError("no room")
        for _ in range(n):
            self.jar.append("*")

    def withdraw(self, n):
        if n > len(self.jar):
            raise ValueError("not enough")
        for _ in range(n):
            self.jar.pop()

    def is_full(self):
        return len(self.jar) >= self.max_cookies

    def __str__(self):
        return "".join(self.jar)
