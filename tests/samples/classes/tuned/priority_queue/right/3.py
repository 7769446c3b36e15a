class PriorityQueue:
    def __init__(self):
        self.buckets = {}

    def push(self, item, priority):
        if priority not in self.buckets:
            self.buckets[priority] = []
        self.buckets[priority].append(item)

    def pop(self):
        if not self.buckets:
            raise IndexError("empty")
        best = min(self.buckets)
        item = self.buckets[best].pop(0)
        if not self.buckets[best]:
            del self.buckets[best]
        return item

    def peek(self):
        return self.buckets[min(self.buckets)][0]

    def is_empty(self):
        return self.buckets == {}

    def __len__(self):
        return sum(len(b) for b in self.buckets.values())
