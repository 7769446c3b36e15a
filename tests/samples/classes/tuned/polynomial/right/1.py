class Polynomial:
    def __init__(self, coefficients):
        self.nums = coefficients[:]
        while len(self.nums) > 0 and self.nums[-1] == 0:
            self.nums.pop()

    def degree(self):
        return len(self.nums) - 1

    def coefficient(self, power):
        if power >= len(self.nums):
            return 0
        return self.nums[power]

    def evaluate(self, x):
        total = 0
        for i in range(len(self.nums)):
            total += self.nums[i] * x ** i
        return total

    def derivative(self):
        new = []
        for i in range(1, len(self.nums)):
            new.append(self.nums[i] * i)
        return Polynomial(new)

    def __add__(self, other):
        new = [0] * max(len(self.nums), len(other.nums))
        for i in range(len(self.nums)):
            new[i] += self.nums[i]
        for i in range(len(other.nums)):
            new[i] += other.nums[i]
        return Polynomial(new)

    def __eq__(self, other):
        if not isinstance(other, Polynomial):
            return False
        return self.nums == other.nums
