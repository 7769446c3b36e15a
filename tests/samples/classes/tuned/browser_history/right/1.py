class BrowserHistory:
    def __init__(self, home):
        self.urls = [home]
        self.pos = 0

    @property
    def current(self):
        return self.urls[self.pos]

    def visit(self, url):
        self.urls = self.urls[:self.pos + 1]
        self.urls.append(url)
        self.pos = len(self.urls) - 1

    def back(self):
        if self.pos <= 0:
            raise IndexError("at the start")
        self.pos -= 1
        return self.urls[self.pos]

    def forward(self):
        if self.pos + 1 >= len(self.urls):
            raise IndexError("at the end")
        self.pos += 1
        return self.urls[self.pos]

    def can_go_back(self):
        return self.pos != 0

    def can_go_forward(self):
        return self.pos + 1 < len(self.urls)

    def trail(self):
        return self.urls[0:self.pos + 1]
