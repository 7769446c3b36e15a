from collections import deque
from dataclasses import dataclass, field


@dataclass(slots=True)
class DoubleEndedQueue:
    items: deque = field(default_factory=deque)

    def __iter__(self):
        return iter(self.items)

    def push_front(self, item):
        self.items.appendleft(item)

    def push_back(self, item):
        self.items.append(item)

    def pop_front(self):
        return self.items.popleft()

    def pop_back(self):
        return self.items.pop()

    def front(self):
        return self.items[0] if self.items else None

    def back(self):
        return self.items[-1] if self.items else None

    def is_empty(self):
        return not self.items

    def __len__(self):
        return len(self.items)
