WINS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe:
    def __init__(self):
        self.board = [""] * 9
        self.player = "X"

    @property
    def turn(self):
        return self.player

    def play(self, row, col):
        i = row * 3 + col
        if self.board[i] != "" or self.is_over():
            raise ValueError("cannot play there")
        self.board[i] = self.player
        if self.player == "X":
            self.player = "O"
        else:
            self.player = "X"

    def cell(self, row, col):
        return self.board[row * 3 + col]

    def free_cells(self):
        return self.board.count("")

    def winner(self):
        for a, b, c in WINS:
            if self.board[a] == self.board[b] == self.board[c] != "":
                return self.board[a]
        return None

    def is_over(self):
        return self.winner() is not None or "" not in self.board
