class TicTacToe:
    def __init__(self):
        self.__grid = [[""] * 3 for _ in range(3)]
        self.__moves = 0

    @property
    def turn(self):
        return "X" if self.__moves % 2 == 0 else "O"

    def play(self, row, col):
        if self.is_over():
            raise ValueError("game over")
        if self.__grid[row][col]:
            raise ValueError("taken")
        self.__grid[row][col] = self.turn
        self.__moves += 1

    def cell(self, row, col):
        return self.__grid[row][col]

    def free_cells(self):
        return 9 - self.__moves

    def winner(self):
        g = self.__grid
        lines = [list(row) for row in g]
        lines += [[g[r][c] for r in range(3)] for c in range(3)]
        lines.append([g[i][i] for i in range(3)])
        lines.append([g[i][2 - i] for i in range(3)])
        for mark in "XO":
            if [mark] * 3 in lines:
                return mark
        return None

    def is_over(self):
        return self.__moves == 9 or self.winner() is not None
