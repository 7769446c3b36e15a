from itertools import combinations

MAGIC = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]  # three cells are in line when they add up to 15


class TicTacToe:
    def __init__(self):
        self.picks = []

    @property
    def turn(self):
        return "XO"[len(self.picks) % 2]

    def play(self, row, col):
        number = MAGIC[row][col]
        if number in self.picks or self.is_over():
            raise ValueError("bad move")
        self.picks.append(number)

    def cell(self, row, col):
        number = MAGIC[row][col]
        if number not in self.picks:
            return ""
        return "XO"[self.picks.index(number) % 2]

    def free_cells(self):
        return 9 - len(self.picks)

    def winner(self):
        for start, mark in enumerate("XO"):
            for trio in combinations(self.picks[start::2], 3):
                if sum(trio) == 15:
                    return mark
        return None

    def is_over(self):
        return len(self.picks) == 9 or self.winner() is not None
