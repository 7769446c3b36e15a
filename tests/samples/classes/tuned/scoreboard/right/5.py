from dataclasses import dataclass


@dataclass
class Player:
    name: str
    points: int = 0


class Scoreboard:
    def __init__(self):
        self.players = {}
        self.total = 0

    def join(self, name):
        if name in self.players:
            raise ValueError(f"{name} has joined already")
        self.players[name] = Player(name)

    def award(self, name, points):
        self.players[name].points += points
        self.total += points

    def score(self, name):
        return self.players[name].points

    def ranking(self):
        order = sorted(self.players.values(), key=lambda p: (-p.points, p.name))
        return [p.name for p in order]

    def reset(self):
        for player in self.players.values():
            player.points = 0
        self.total = 0
