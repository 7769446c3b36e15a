class TicTacToe:
    def __init__(self):
        self._marks = {}

    def _lines(self):
        lines = [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
        for i in range(3):
            lines.append([(i, j) for j in range(3)])
            lines.append([(j, i) for j in range(3)])
        return lines

    def _has_won(self, mark):
        for line in self._lines():
            if all(self.cell(r, c) == mark for r, c in line):
                return True
        return False

    @property
    def turn(self):
        return "X" if self.free_cells() % 2 == 1 else "O"

    def play(self, row, col):
        if self.is_over() or self.cell(row, col) != "":
            raise ValueError("move not allowed")
        self._marks[row, col] = self.turn

    def cell(self, row, col):
        return self._marks.get((row, col), "")

    def free_cells(self):
        return 9 - len(self._marks)

    def winner(self):
        for mark in ("X", "O"):
            if self._has_won(mark):
                return mark

    def is_over(self):
        return bool(self.winner()) or self.free_cells() == 0
