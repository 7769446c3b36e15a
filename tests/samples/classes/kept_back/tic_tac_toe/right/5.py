class TicTacToe:
    __slots__ = ("turn", "rows", "won_by")
    OTHER = {"X": "O", "O": "X"}

    def __init__(self):
        self.turn = "X"
        self.rows = [["", "", ""], ["", "", ""], ["", "", ""]]
        self.won_by = None

    def play(self, row, col):
        if not (0 <= row <= 2 and 0 <= col <= 2):
            raise IndexError("off the board")
        if self.won_by or self.rows[row][col]:
            raise ValueError("illegal move")
        b = self.rows
        b[row][col] = self.turn
        lines = [b[row], [r[col] for r in b], [b[0][0], b[1][1], b[2][2]], [b[0][2], b[1][1], b[2][0]]]
        if [self.turn] * 3 in lines:
            self.won_by = self.turn
        self.turn = self.OTHER[self.turn]

    def cell(self, row, col):
        return self.rows[row][col]

    def free_cells(self):
        return sum(r.count("") for r in self.rows)

    def winner(self):
        return self.won_by

    def is_over(self):
        return self.won_by is not None or all(all(r) for r in self.rows)
