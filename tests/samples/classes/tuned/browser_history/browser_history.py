class BrowserHistory:
    """The back and forward history of one browser tab."""

    def __init__(self, home: str) -> None:
        """Start at the page `home`."""
        self._pages = [home]
        self._index = 0

    @property
    def current(self) -> str:
        """The page being shown."""
        return self._pages[self._index]

    def visit(self, url: str) -> None:
        """Go to url (even if it is the current page), dropping the forward history."""
        del self._pages[self._index + 1:]
        self._pages.append(url)
        self._index += 1

    def back(self) -> str:
        """Go back one page and return it. Raise IndexError if there is none."""
        if self._index == 0:
            raise IndexError("no earlier page")
        self._index -= 1
        return self._pages[self._index]

    def forward(self) -> str:
        """Go forward one page and return it. Raise IndexError if there is none."""
        if self._index == len(self._pages) - 1:
            raise IndexError("no later page")
        self._index += 1
        return self._pages[self._index]

    def can_go_back(self) -> bool:
        """Return whether there is a page to go back to."""
        return self._index > 0

    def can_go_forward(self) -> bool:
        """Return whether there is a page to go forward to."""
        return self._index < len(self._pages) - 1

    def trail(self) -> list[str]:
        """Return a new list of the pages from home up to and including the current one."""
        return self._pages[:self._index + 1]
