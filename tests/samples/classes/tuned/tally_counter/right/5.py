from collections import Counter
from dataclasses import dataclass, field


@dataclass(eq=False)
class TallyCounter:
    counter: Counter = field(default_factory=Counter)

    def add(self, name: str, times: int = 1) -> None:
        self.counter[name] += times

    def subtract(self, name: str) -> None:
        if not self.counter[name]:
            raise KeyError(f"no votes for {name}")
        self.counter -= Counter([name])

    def count(self, name: str) -> int:
        return self.counter[name]

    def total(self) -> int:
        return sum(self.counter.values())

    def leaders(self) -> list:
        ranked = self.counter.most_common()
        return sorted(name for name, n in ranked if n == ranked[0][1])

    def reset(self) -> None:
        self.counter = Counter()
