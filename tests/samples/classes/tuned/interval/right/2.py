class Interval:
    def __init__(self, low, high):
        if low > high:
            raise ValueError("low > high")
        self.__lo = low
        self.__hi = high
        self.__length = high - low

    @property
    def low(self):
        return self.__lo

    @property
    def high(self):
        return self.__hi

    def length(self):
        return self.__length

    def contains(self, x):
        return self.__lo <= x <= self.__hi

    def overlaps(self, other):
        return max(self.__lo, other.__lo) <= min(self.__hi, other.__hi)

    def intersection(self, other):
        if self.__hi < other.__lo or other.__hi < self.__lo:
            return None
        return Interval(max(self.__lo, other.__lo), min(self.__hi, other.__hi))

    def shift(self, amount):
        self.__lo += amount
        self.__hi = self.__lo + self.__length

    def __str__(self):
        return "[{}, {}]".format(self.__lo, self.__hi)
