class TodoList:
    def __init__(self):
        self.__state = {}
        self.__finished = 0

    def add(self, title):
        if title in self.__state:
            raise ValueError(title)
        self.__state[title] = "pending"

    def complete(self, title):
        if self.__state[title] == "pending":
            self.__finished += 1
        self.__state[title] = "done"

    def remove(self, title):
        if self.__state.pop(title) == "done":
            self.__finished -= 1

    def is_done(self, title):
        return self.__state[title] == "done"

    def pending(self):
        return [t for t in self.__state if self.__state[t] == "pending"]

    @property
    def done_count(self):
        return self.__finished

    def clear_done(self):
        for title in list(self.__state):
            if self.__state[title] == "done":
                del self.__state[title]
        removed = self.__finished
        self.__finished = 0
        return removed
