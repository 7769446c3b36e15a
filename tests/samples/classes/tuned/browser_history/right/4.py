class BrowserHistory:
    def __init__(self, home):
        self._list = [home]
        self._i = 0

    def _move(self, step):
        self._i += step
        return self.current

    @property
    def current(self):
        return self.trail()[-1]

    def visit(self, url):
        self._list = self.trail() + [url]
        self.forward()

    def back(self):
        if not self.can_go_back():
            raise IndexError("first page")
        return self._move(-1)

    def forward(self):
        if not self.can_go_forward():
            raise IndexError("last page")
        return self._move(1)

    def can_go_back(self):
        return len(self.trail()) > 1

    def can_go_forward(self):
        return len(self.trail()) < len(self._list)

    def trail(self):
        return self._list[:self._i + 1]
