import heapq
from dataclasses import dataclass


@dataclass
class Hotel:
    rooms: int
    rate: int

    def __post_init__(self):
        self.keys = list(range(1, self.rooms + 1))
        self.staying = {}
        self.revenue = 0

    def check_in(self, guest):
        if not self.keys or guest in self.staying:
            raise ValueError(f"cannot check in {guest}")
        self.staying[guest] = heapq.heappop(self.keys)
        return self.staying[guest]

    def check_out(self, guest, nights):
        room = self.staying.pop(guest)
        heapq.heappush(self.keys, room)
        bill = self.rate * nights
        self.revenue += bill
        return bill

    def room_of(self, guest):
        return self.staying.get(guest, None)

    def guests(self):
        return [g for g, _ in sorted(self.staying.items(), key=lambda p: p[1])]

    @property
    def vacancies(self):
        return len(self.keys)
