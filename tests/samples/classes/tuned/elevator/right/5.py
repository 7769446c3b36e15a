from collections import deque
from dataclasses import dataclass, field


@dataclass
class Elevator:
    top_floor: int
    floor: int = field(default=0, init=False)
    travelled: int = field(default=0, init=False)
    calls: deque = field(default_factory=deque, init=False)

    def request(self, floor):
        if floor < 0 or floor > self.top_floor:
            raise ValueError(f"there is no floor {floor}")
        if floor not in self.calls:
            self.calls.append(floor)

    def pending(self):
        return list(self.calls)

    def direction(self):
        goal = self.calls[0] if self.calls else self.floor
        if goal == self.floor:
            return "idle"
        return "down" if goal < self.floor else "up"

    def serve(self):
        goal = self.calls.popleft()
        self.travelled += abs(goal - self.floor)
        self.floor = goal
        return goal
