class PhoneBook:
    """A list of [name, number] pairs, kept sorted."""

    def __init__(self):
        self.entries = []

    def add(self, name, number):
        for entry in self.entries:
            if entry[0] == name:
                raise ValueError("name in use")
        self.entries.append([name, number])
        self.entries.sort()

    def change(self, name, number):
        for entry in self.entries:
            if entry[0] == name:
                old = entry[1]
                entry[1] = number
                return old
        raise KeyError(name)

    def remove(self, name):
        for i in range(len(self.entries)):
            if self.entries[i][0] == name:
                del self.entries[i]
                return
        raise KeyError(name)

    def lookup(self, name):
        for who, number in self.entries:
            if who == name:
                return number
        return None

    def search(self, prefix):
        return [who for who, number in self.entries if who.startswith(prefix)]

    def __contains__(self, name):
        return any(entry[0] == name for entry in self.entries)

    def __len__(self):
        return len(self.entries)
