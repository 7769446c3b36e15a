class TaskHeap:
    """A binary min-heap. The smallest priority goes first; ties go by name."""

    def __init__(self):
        self.entries = []  # (priority, name) tuples in heap order
        self.names = set()  # the names now waiting
        self.done = 0  # how many tasks have been popped

    def _swap(self, i, j):
        """Swap two entries."""
        temp = self.entries[i]
        self.entries[i] = self.entries[j]
        self.entries[j] = temp

    def _move_up(self, index):
        """Move an entry up until its parent is smaller."""
        while index > 0:
            parent = (index - 1) // 2
            if self.entries[parent] < self.entries[index]:
                return
            self._swap(index, parent)
            index = parent

    def _find(self, name):
        """Return where a task is in the list."""
        for i in range(len(self.entries)):
            if self.entries[i][1] == name:
                return i
        raise KeyError("no such task")

    def add(self, name, priority):
        """Add a new task."""
        if name in self.names:
            raise ValueError("task already added")
        entry = (priority, name)
        self.entries.append(entry)
        self.names.add(name)
        self._move_up(len(self.entries) - 1)

    def peek(self):
        """Look at the first task."""
        if len(self.entries) == 0:
            return None
        first = self.entries[0]
        return first[1]

    def pop(self):
        """Take out the first task."""
        if len(self.entries) == 0:
            raise IndexError("no tasks")
        name = self.entries[0][1]
        self._swap(0, len(self.entries) - 1)
        self.entries.pop()
        self.names.remove(name)
        self.done += 1
        size = len(self.entries)
        index = 0
        finished = False
        while not finished:
            left = 2 * index + 1
            right = 2 * index + 2
            smallest = index
            if left < size and self.entries[left] < self.entries[smallest]:
                smallest = left
            if right < size and self.entries[right] < self.entries[smallest]:
                smallest = right
            if smallest == index:
                finished = True
            else:
                self._swap(index, smallest)
                index = smallest
        return name

    def priority_of(self, name):
        """Get the priority of a task."""
        index = self._find(name)
        return self.entries[index][0]

    def promote(self, name, priority):
        """Make a task more urgent."""
        index = self._find(name)
        if priority < self.entries[index][0]:
            self.entries[index] = (priority, name)
            self._move_up(index)
            return True
        return False

    def in_order(self):
        """List the names in order."""
        copy = self.entries[:]
        copy.sort()
        result = []
        for entry in copy:
            result.append(entry[1])
        return result

    def __len__(self):
        """Count the tasks."""
        return len(self.entries)

    def __str__(self):
        """Show the tasks."""
        parts = []
        for priority, name in sorted(self.entries):
            part = name + " (" + str(priority) + ")"
            parts.append(part)
        return "[" + ", ".join(parts) + "]"
