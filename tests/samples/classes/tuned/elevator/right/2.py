class Elevator:
    def __init__(self, top_floor):
        self.__top = top_floor
        self.__now = 0
        self.__queue = []
        self.__waiting = 0
        self.__moved = 0

    @property
    def floor(self):
        return self.__now

    @property
    def travelled(self):
        return self.__moved

    def request(self, floor):
        if floor > self.__top or floor < 0:
            raise ValueError(floor)
        if floor in self.__queue:
            return
        self.__queue.append(floor)
        self.__waiting += 1

    def pending(self):
        return self.__queue[:]

    def direction(self):
        if self.__waiting == 0 or self.__queue[0] == self.__now:
            return "idle"
        elif self.__queue[0] < self.__now:
            return "down"
        else:
            return "up"

    def serve(self):
        if self.__waiting == 0:
            raise IndexError("no one is waiting")
        goal = self.__queue.pop(0)
        self.__waiting -= 1
        self.__moved += abs(goal - self.__now)
        self.__now = goal
        return goal
