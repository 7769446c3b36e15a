class RingBuffer:
    def __init__(self, capacity):
        self.__capacity = capacity
        self.__items = []
        self.__count = 0

    @property
    def capacity(self):
        return self.__capacity

    def write(self, item):
        if self.__count == self.__capacity:
            del self.__items[0]
            self.__count -= 1
        self.__items.append(item)
        self.__count += 1

    def read(self):
        if self.__count == 0:
            raise IndexError
        self.__count -= 1
        return self.__items.pop(0)

    def clear(self):
        self.__items = []
        self.__count = 0

    def to_list(self):
        return self.__items[:]

    def __len__(self):
        return self.__count
