from collections import deque
from dataclasses import dataclass, field


@dataclass(eq=False)
class Stack:
    _d: deque = field(default_factory=deque, init=False)

    def push(self, item):
        self._d.appendleft(item)

    def pop(self):
        return self._d.popleft()

    def peek(self):
        return self._d[0] if self._d else None

    def is_empty(self):
        return not self._d

    def clear(self):
        self._d = deque()

    def __len__(self):
        return len(self._d)
