class _Link:
    def __init__(self, value):
        self.value = value
        self.next = None


class LinkedQueue:
    def __init__(self):
        self.__head = self.__tail = None
        self.__n = 0

    def enqueue(self, item):
        link = _Link(item)
        if self.__n == 0:
            self.__head = link
        else:
            self.__tail.next = link
        self.__tail = link
        self.__n += 1

    def dequeue(self):
        if self.__n == 0:
            raise IndexError("empty")
        value = self.__head.value
        self.__head = self.__head.next
        self.__n -= 1
        return value

    def front(self):
        if self.__n == 0:
            raise IndexError("empty")
        return self.__head.value

    def is_empty(self):
        return self.__n == 0

    def to_list(self):
        values = []
        link = self.__head
        for _ in range(self.__n):
            values.append(link.value)
            link = link.next
        return values

    def __len__(self):
        return self.__n
