_LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe:
    """A game on a 3 by 3 board. Rows and columns must be 0, 1 or 2."""

    def __init__(self) -> None:
        """An empty board, with X to move."""
        self._cells = [""] * 9
        self._turn = "X"

    @property
    def turn(self) -> str:
        """Whose turn it is, "X" or "O". It changes after every move, even the last."""
        return self._turn

    def play(self, row: int, col: int) -> None:
        """Mark a cell for the player to move. ValueError, and no change, if it is taken or the game is over."""
        assert 0 <= row < 3 and 0 <= col < 3
        if self.is_over() or self._cells[3 * row + col]:
            raise ValueError("illegal move")
        self._cells[3 * row + col] = self._turn
        self._turn = "O" if self._turn == "X" else "X"

    def cell(self, row: int, col: int) -> str:
        """The mark in a cell: "X", "O", or "" if it is empty."""
        assert 0 <= row < 3 and 0 <= col < 3
        return self._cells[3 * row + col]

    def free_cells(self) -> int:
        """How many cells are empty."""
        return self._cells.count("")

    def winner(self) -> str | None:
        """The player with a full row, column or diagonal, or None."""
        for a, b, c in _LINES:
            if self._cells[a] and self._cells[a] == self._cells[b] == self._cells[c]:
                return self._cells[a]
        return None

    def is_over(self) -> bool:
        """Whether someone has won or the board is full."""
        return self.winner() is not None or self.free_cells() == 0
