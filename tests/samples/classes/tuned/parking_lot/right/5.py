import heapq


class ParkingLot:
    __slots__ = ("free_spots", "_heap", "_cars")

    def __init__(self, capacity: int):
        self.free_spots = capacity
        self._heap = list(range(1, capacity + 1))
        self._cars = {}

    def is_full(self) -> bool:
        return not self._heap

    def park(self, plate: str) -> int:
        if not self._heap or plate in self._cars:
            raise ValueError(f"cannot park {plate}")
        spot = heapq.heappop(self._heap)
        self._cars[plate] = spot
        self.free_spots -= 1
        return spot

    def leave(self, plate: str) -> None:
        spot = self._cars.pop(plate)
        heapq.heappush(self._heap, spot)
        self.free_spots += 1

    def spot_of(self, plate: str):
        return self._cars.get(plate, None)

    def plates(self) -> list:
        ordered = sorted(self._cars.items(), key=lambda item: item[1])
        return [item[0] for item in ordered]
