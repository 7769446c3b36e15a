class School:
    def __init__(self):
        self.rooms = [set() for _ in range(6)]

    def enroll(self, name, grade):
        if any(name in room for room in self.rooms):
            raise ValueError("duplicate student")
        self.rooms[grade - 1].add(name)

    def withdraw(self, name):
        for room in self.rooms:
            if name in room:
                room.remove(name)
                return
        raise KeyError(name)

    def grade_of(self, name):
        for i, room in enumerate(self.rooms):
            if name in room:
                return i + 1
        raise KeyError(name)

    def students_in(self, grade):
        return sorted(self.rooms[grade - 1])

    def end_year(self):
        top = self.rooms.pop()
        self.rooms.insert(0, set())
        return sorted(top)

    def __len__(self):
        return sum(len(room) for room in self.rooms)
