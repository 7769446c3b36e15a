class TallyCounter:
    def __init__(self):
        self.votes = {}

    def add(self, name, times=1):
        if name in self.votes:
            self.votes[name] += times
        else:
            self.votes[name] = times

    def subtract(self, name):
        if self.votes[name] == 1:
            del self.votes[name]
        else:
            self.votes[name] -= 1

    def count(self, name):
        if name in self.votes:
            return self.votes[name]
        return 0

    def total(self):
        answer = 0
        for name in self.votes:
            answer += self.votes[name]
        return answer

    def leaders(self):
        best = []
        for name in self.votes:
            if self.votes[name] == max(self.votes.values()):
                best.append(name)
        return sorted(best)

    def reset(self):
        self.votes.clear()
