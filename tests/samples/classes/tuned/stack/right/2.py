class Stack:
    def __init__(self):
        self.__slots = []
        self.__size = 0

    def push(self, item):
        self.__slots.append(item)
        self.__size += 1

    def pop(self):
        if self.__size == 0:
            raise IndexError("empty")
        self.__size -= 1
        return self.__slots.pop()

    def peek(self):
        return self.__slots[self.__size - 1]

    def is_empty(self):
        return self.__size == 0

    def clear(self):
        self.__slots = []
        self.__size = 0

    def __len__(self):
        return self.__size
