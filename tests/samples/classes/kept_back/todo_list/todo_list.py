class TodoList:
    """Tasks with distinct titles, each pending or done."""

    def __init__(self) -> None:
        """Start with no tasks."""
        self._tasks: dict[str, bool] = {}

    def add(self, title: str) -> None:
        """Add a pending task. ValueError if a task, pending or done, has this title."""
        if title in self._tasks:
            raise ValueError("duplicate task")
        self._tasks[title] = False

    def complete(self, title: str) -> None:
        """Mark a task done; it may be done already. KeyError if there is no such task."""
        if title not in self._tasks:
            raise KeyError(title)
        self._tasks[title] = True

    def remove(self, title: str) -> None:
        """Delete a task. KeyError if there is no such task."""
        if title not in self._tasks:
            raise KeyError(title)
        del self._tasks[title]

    def is_done(self, title: str) -> bool:
        """Whether the task is done. The task must be in the list."""
        assert title in self._tasks
        return self._tasks[title]

    def pending(self) -> list[str]:
        """A new list of the pending titles, oldest first."""
        return [title for title, done in self._tasks.items() if not done]

    @property
    def done_count(self) -> int:
        """How many tasks in the list are done."""
        return sum(self._tasks.values())

    def clear_done(self) -> int:
        """Delete all done tasks and return how many there were."""
        count = self.done_count
        self._tasks = {title: False for title in self.pending()}
        return count
