from dataclasses import dataclass


@dataclass
class CookieJar:
    capacity: int = 12

    def __post_init__(self):
        if self.capacity < 0:
            raise ValueError(f"capacity {self.capacity}")
        self.size = 0

    def deposit(self, n):
        if n > self.capacity - self.size:
            raise ValueError(f"{n} do not fit")
        self.size = self.size + n

    def withdraw(self, n):
        if self.size - n < 0:
            raise ValueError(f"only {self.size} left")
        self.size = self.size - n

    def is_full(self):
        if self.size < self.capacity:
            return False
        return True

    def __str__(self):
        return "".join("*" for _ in range(self.size))
