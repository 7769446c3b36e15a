class DoubleEndedQueue:
    def __init__(self):
        self.__queue = []
        self.__length = 0

    def push_front(self, item):
        self.__queue = [item] + self.__queue
        self.__length += 1

    def push_back(self, item):
        self.__queue = self.__queue + [item]
        self.__length += 1

    def pop_front(self):
        if self.__length == 0:
            raise IndexError("nothing to pop")
        self.__length -= 1
        return self.__queue.pop(0)

    def pop_back(self):
        if self.__length == 0:
            raise IndexError("nothing to pop")
        self.__length -= 1
        return self.__queue.pop()

    def front(self):
        return self.__queue[0]

    def back(self):
        return self.__queue[-1]

    def is_empty(self):
        return self.__length == 0

    def __len__(self):
        return self.__length
