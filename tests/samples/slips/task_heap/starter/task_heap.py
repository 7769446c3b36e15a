class TaskHeap:
    """A binary min-heap. The smallest priority goes first; ties go by name."""

    def __init__(self):
        self.entries = []  # (priority, name) tuples in heap order
        self.names = set()  # the names now waiting
        self.done = 0  # how many tasks have been popped

    def add(self, name, priority):
        """Add a task. Raise ValueError if the name is already waiting."""
        pass

    def peek(self):
        """Return the first task's name, or None if there is none."""
        pass

    def pop(self):
        """Remove the first task and return its name; the last entry sinks from the root. IndexError if empty."""
        pass

    def priority_of(self, name):
        """Return a task's priority. Raise KeyError if it is not waiting."""
        pass

    def promote(self, name, priority):
        """Lower a task's number and return True; False if it is not lower. KeyError if not waiting."""
        pass

    def in_order(self):
        """Return the names in the order they would be popped, changing nothing."""
        pass

    def __len__(self):
        """Return how many tasks are waiting."""
        pass

    def __str__(self):
        """Return the tasks in popping order, as in '[cook (1), wash (4)]'."""
        pass
