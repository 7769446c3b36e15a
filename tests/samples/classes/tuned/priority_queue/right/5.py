import bisect
from dataclasses import dataclass, field


@dataclass(order=True)
class Job:
    priority: int
    name: str = field(compare=False)


@dataclass
class PriorityQueue:
    jobs: list = field(default_factory=list)

    def push(self, item, priority):
        bisect.insort(self.jobs, Job(priority, item))

    def pop(self):
        return self.jobs.pop(0).name

    def peek(self):
        if self.jobs:
            return self.jobs[0].name
        return None

    def is_empty(self):
        return not self.jobs

    def __len__(self):
        return len(self.jobs)
