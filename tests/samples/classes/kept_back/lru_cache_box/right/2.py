class LRUCacheBox:
    def __init__(self, capacity):
        self.__max = capacity
        self.__values = {}
        self.__order = []
        self.__n = 0

    def put(self, key, value):
        if key in self.__values:
            self.__order.remove(key)
        elif self.__n == self.__max:
            victim = self.__order.pop(0)
            del self.__values[victim]
        else:
            self.__n += 1
        self.__order.append(key)
        self.__values[key] = value

    def get(self, key):
        if key not in self.__values:
            raise KeyError(key)
        self.__order.remove(key)
        self.__order.append(key)
        return self.__values[key]

    def discard(self, key):
        if key not in self.__values:
            return False
        del self.__values[key]
        self.__order.remove(key)
        self.__n -= 1
        return True

    def keys(self):
        return self.__order[:]

    def is_full(self):
        return self.__n >= self.__max

    def __contains__(self, key):
        return key in self.__values

    def __len__(self):
        return self.__n
