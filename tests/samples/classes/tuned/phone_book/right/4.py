class PhoneBook:
    def __init__(self):
        self._people = {}

    def _require(self, name):
        if name not in self:
            raise KeyError(name)

    def add(self, name, number):
        if name in self:
            raise ValueError("already there")
        self._people[name] = number

    def change(self, name, number):
        self._require(name)
        old = self.lookup(name)
        self.remove(name)
        self.add(name, number)
        return old

    def remove(self, name):
        self._require(name)
        del self._people[name]

    def lookup(self, name):
        return self._people.get(name)

    def search(self, prefix):
        return sorted(n for n in self._people if n.startswith(prefix))

    def __contains__(self, name):
        return self.lookup(name) is not None

    def __len__(self):
        return len(self.search(""))
