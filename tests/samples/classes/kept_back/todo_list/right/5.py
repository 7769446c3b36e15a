from dataclasses import dataclass, field


@dataclass
class Task:
    title: str
    done: bool = False


@dataclass
class TodoList:
    tasks: dict = field(default_factory=dict)
    done_count: int = 0

    def add(self, title):
        if title in self.tasks:
            raise ValueError(f"{title} is already listed")
        self.tasks[title] = Task(title)

    def complete(self, title):
        task = self.tasks[title]
        if not task.done:
            task.done = True
            self.done_count += 1

    def remove(self, title):
        task = self.tasks.pop(title)
        if task.done:
            self.done_count -= 1

    def is_done(self, title):
        return title in self.tasks and self.tasks[title].done

    def pending(self):
        return [task.title for task in self.tasks.values() if not task.done]

    def clear_done(self):
        self.tasks = {k: v for k, v in self.tasks.items() if not v.done}
        cleared, self.done_count = self.done_count, 0
        return cleared
