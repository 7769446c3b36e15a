class CookieJar:
    def __init__(self, capacity=12):
        if capacity < 0:
            raise ValueError
        self.__capacity = capacity
        self.__count = 0
        self.__room = capacity

    @property
    def capacity(self):
        return self.__capacity

    @property
    def size(self):
        return self.__count

    def deposit(self, n):
        if n > self.__room:
            raise ValueError
        self.__count += n
        self.__room -= n

    def withdraw(self, n):
        if n > self.__count:
            raise ValueError
        self.__count -= n
        self.__room += n

    def is_full(self):
        return self.__room == 0

    def __str__(self):
        return self.__count * "*"
