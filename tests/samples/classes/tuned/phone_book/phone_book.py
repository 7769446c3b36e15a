class PhoneBook:
    """Names, each with one phone number. Names are case-sensitive."""

    def __init__(self) -> None:
        """Create an empty phone book."""
        self._numbers: dict[str, str] = {}

    def add(self, name: str, number: str) -> None:
        """Add an entry. Raise ValueError if the name is already listed."""
        if name in self._numbers:
            raise ValueError("already listed")
        self._numbers[name] = number

    def change(self, name: str, number: str) -> str:
        """Give name a new number and return the old one. Raise KeyError if not listed."""
        if name not in self._numbers:
            raise KeyError(name)
        old = self._numbers[name]
        self._numbers[name] = number
        return old

    def remove(self, name: str) -> None:
        """Remove an entry. Raise KeyError if the name is not listed."""
        if name not in self._numbers:
            raise KeyError(name)
        del self._numbers[name]

    def lookup(self, name: str) -> str | None:
        """Return name's number, or None if it is not listed."""
        return self._numbers.get(name)

    def search(self, prefix: str) -> list[str]:
        """Return the names that start with prefix, sorted."""
        return sorted(name for name in self._numbers if name.startswith(prefix))

    def __contains__(self, name: str) -> bool:
        """Return whether the name is listed."""
        return name in self._numbers

    def __len__(self) -> int:
        """Return the number of entries."""
        return len(self._numbers)
