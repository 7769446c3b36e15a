class Scoreboard:
    """The running scores of the players in a game."""

    def __init__(self) -> None:
        """Make a board with no players."""
        self._scores: dict[str, int] = {}

    def join(self, name: str) -> None:
        """Add a player with 0 points. Raise ValueError if the name is taken."""
        if name in self._scores:
            raise ValueError("name taken")
        self._scores[name] = 0

    def award(self, name: str, points: int) -> None:
        """Give a player points (>= 1). Raise KeyError for an unknown player."""
        assert points >= 1
        if name not in self._scores:
            raise KeyError(name)
        self._scores[name] += points

    def score(self, name: str) -> int:
        """Return a player's points. Raise KeyError for an unknown player."""
        if name not in self._scores:
            raise KeyError(name)
        return self._scores[name]

    def ranking(self) -> list[str]:
        """Return a new list of the names, highest score first, ties in alphabetical order."""
        return sorted(self._scores, key=lambda name: (-self._scores[name], name))

    def reset(self) -> None:
        """Set every score to 0, keeping the players."""
        self._scores = dict.fromkeys(self._scores, 0)

    @property
    def total(self) -> int:
        """The sum of all the scores."""
        return sum(self._scores.values())
