class Library:
    """A lending library. A member may borrow several copies of one title."""

    def __init__(self) -> None:
        """Make a library with no books."""
        self._shelf: dict[str, int] = {}
        self._loans: dict[str, list[str]] = {}

    def add_book(self, title: str, copies: int = 1) -> None:
        """Put copies (>= 1) more copies of title on the shelf."""
        assert copies >= 1
        self._shelf[title] = self._shelf.get(title, 0) + copies

    def available(self, title: str) -> int:
        """Return the copies of title on the shelf; 0 for an unknown title."""
        return self._shelf.get(title, 0)

    def borrow(self, member: str, title: str) -> None:
        """Lend a copy. Raise KeyError for an unknown title, ValueError if all copies are out."""
        if title not in self._shelf:
            raise KeyError(title)
        if self._shelf[title] == 0:
            raise ValueError("all copies are out")
        self._shelf[title] -= 1
        self._loans.setdefault(member, []).append(title)

    def give_back(self, member: str, title: str) -> None:
        """Take one copy back. Raise ValueError if member has no copy of title."""
        if title not in self._loans.get(member, []):
            raise ValueError("not on loan")
        self._loans[member].remove(title)
        self._shelf[title] += 1

    def books_of(self, member: str) -> list[str]:
        """Return a new sorted list of the titles member has, one entry for each copy."""
        return sorted(self._loans.get(member, []))

    def on_loan(self) -> int:
        """Return the number of copies that are out."""
        return sum(len(titles) for titles in self._loans.values())
