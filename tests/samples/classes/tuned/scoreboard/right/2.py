class Scoreboard:
    def __init__(self):
        self.__board = {}
        self.__total = 0

    def join(self, name):
        if name in self.__board:
            raise ValueError(name)
        self.__board[name] = 0

    def award(self, name, points):
        if name not in self.__board:
            raise KeyError(name)
        self.__board[name] += points
        self.__total += points

    def score(self, name):
        return self.__board[name]

    def ranking(self):
        names = sorted(self.__board)
        names.sort(key=self.__board.get, reverse=True)
        return names

    def reset(self):
        self.__board = {name: 0 for name in self.__board}
        self.__total = 0

    @property
    def total(self):
        return self.__total
