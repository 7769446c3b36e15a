class BrowserHistory:
    """Two stacks, with the current page between them."""

    def __init__(self, home):
        self.before = []
        self.page = home
        self.after = []

    @property
    def current(self):
        return self.page

    def visit(self, url):
        self.before.append(self.page)
        self.page = url
        self.after = []

    def back(self):
        if not self.before:
            raise IndexError("no history")
        self.after.append(self.page)
        self.page = self.before.pop()
        return self.page

    def forward(self):
        if not self.after:
            raise IndexError("no history")
        self.before.append(self.page)
        self.page = self.after.pop()
        return self.page

    def can_go_back(self):
        return len(self.before) > 0

    def can_go_forward(self):
        return len(self.after) > 0

    def trail(self):
        return self.before + [self.page]
