class TaskHeap:
    """A binary min-heap. The smallest priority goes first; ties go by name."""

    def __init__(self):
        self.entries = []  # (priority, name) tuples in heap order
        self.names = set()  # the names now waiting
        self.done = 0  # how many tasks have been popped

    def add(self, name, priority):
        """Add a task. Raise ValueError if the name is already waiting."""
        if name in self.names:
            raise ValueError(name)
        self.names.add(name)
        self.entries.append((priority, name))
        self._rise(len(self.entries) - 1)

    def peek(self):
        """Return the first task's name, or None if there is none."""
        return self.entries[0][1] if self.entries else None

    def pop(self):
        """Remove the first task and return its name; the last entry sinks from the root. IndexError if empty."""
        heap = self.entries
        heap[0], heap[-1] = heap[-1], heap[0]
        _, name = heap.pop()
        self._sink(0)
        self.names.discard(name)
        self.done += 1
        return name

    def priority_of(self, name):
        """Return a task's priority. Raise KeyError if it is not waiting."""
        return {n: p for p, n in self.entries}[name]

    def promote(self, name, priority):
        """Lower a task's number and return True; False if it is not lower. KeyError if not waiting."""
        old = self.priority_of(name)
        if priority >= old:
            return False
        at = self.entries.index((old, name))
        self.entries[at] = (priority, name)
        self._rise(at)
        return True

    def in_order(self):
        """Return the names in the order they would be popped, changing nothing."""
        return [name for _, name in sorted(self.entries)]

    def __len__(self):
        """Return how many tasks are waiting."""
        return len(self.entries)

    def __str__(self):
        """Return the tasks in popping order, as in '[cook (1), wash (4)]'."""
        return "[" + ", ".join(f"{n} ({p})" for p, n in sorted(self.entries)) + "]"

    def _rise(self, at):
        heap, up = self.entries, (at - 1) // 2
        if at and heap[at] < heap[up]:
            heap[at], heap[up] = heap[up], heap[at]
            self._rise(up)

    def _sink(self, at):
        heap = self.entries
        family = [i for i in (at, 2 * at + 1, 2 * at + 2) if i < len(heap)]
        least = min(family, key=heap.__getitem__, default=at)
        if least != at:
            heap[at], heap[least] = heap[least], heap[at]
            self._sink(least)
