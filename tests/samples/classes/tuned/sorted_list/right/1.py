class SortedList:
    def __init__(self):
        self.nums = []

    def add(self, value):
        self.nums.append(value)
        self.nums.sort()

    def remove(self, value):
        self.nums.remove(value)

    def count(self, value):
        return self.nums.count(value)

    def pop_max(self):
        return self.nums.pop()

    def between(self, low, high):
        return [n for n in self.nums if n >= low and n <= high]

    def __getitem__(self, index):
        return self.nums[index]

    def __len__(self):
        return len(self.nums)
