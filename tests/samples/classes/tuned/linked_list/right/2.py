class _Cell:
    def __init__(self, value, next=None):
        self.value = value
        self.next = next


class LinkedList:
    def __init__(self):
        self.__head = None
        self.__tail = None
        self.__length = 0

    def prepend(self, value):
        self.__head = _Cell(value, self.__head)
        if self.__length == 0:
            self.__tail = self.__head
        self.__length += 1

    def append(self, value):
        cell = _Cell(value)
        if self.__length == 0:
            self.__head = cell
        else:
            self.__tail.next = cell
        self.__tail = cell
        self.__length += 1

    def pop_front(self):
        if self.__length == 0:
            raise IndexError
        value = self.__head.value
        self.__head = self.__head.next
        self.__length -= 1
        return value

    def reverse(self):
        cell = self.__head
        self.__tail = cell
        self.__head = None
        while cell:
            rest = cell.next
            cell.next = self.__head
            self.__head = cell
            cell = rest

    def to_list(self):
        values = []
        cell = self.__head
        while cell:
            values.append(cell.value)
            cell = cell.next
        return values

    def __len__(self):
        return self.__length
