class LinkedQueue:
    # Two stacks.
    def __init__(self):
        self._inbox = []
        self._outbox = []

    def enqueue(self, item):
        self._inbox.append(item)

    def dequeue(self):
        if not self._outbox:
            self._outbox = self._inbox[::-1]
            self._inbox = []
        return self._outbox.pop()

    def front(self):
        if self._outbox:
            return self._outbox[-1]
        return self._inbox[0]

    def is_empty(self):
        return not self._inbox and not self._outbox

    def to_list(self):
        return self._outbox[::-1] + self._inbox

    def __len__(self):
        return len(self._inbox) + len(self._outbox)
