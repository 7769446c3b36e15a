import heapq


class PriorityQueue:
    def __init__(self):
        self.__heap = []
        self.__ticket = 0
        self.__size = 0

    def push(self, item, priority):
        heapq.heappush(self.__heap, (priority, self.__ticket, item))
        self.__ticket += 1
        self.__size += 1

    def pop(self):
        if self.__size == 0:
            raise IndexError
        self.__size -= 1
        return heapq.heappop(self.__heap)[2]

    def peek(self):
        return self.__heap[0][2]

    def is_empty(self):
        return self.__size == 0

    def __len__(self):
        return self.__size
