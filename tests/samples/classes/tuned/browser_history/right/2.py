class BrowserHistory:
    def __init__(self, home):
        self.__pages = [home]
        self.__at = 0
        self.__ahead = 0

    @property
    def current(self):
        return self.__pages[self.__at]

    def visit(self, url):
        self.__at += 1
        self.__pages[self.__at:] = [url]
        self.__ahead = 0

    def back(self):
        if self.__at == 0:
            raise IndexError("cannot go back")
        self.__at -= 1
        self.__ahead += 1
        return self.__pages[self.__at]

    def forward(self):
        if self.__ahead == 0:
            raise IndexError("cannot go forward")
        self.__at += 1
        self.__ahead -= 1
        return self.__pages[self.__at]

    def can_go_back(self):
        return self.__at > 0

    def can_go_forward(self):
        return self.__ahead > 0

    def trail(self):
        return [self.__pages[i] for i in range(self.__at + 1)]
