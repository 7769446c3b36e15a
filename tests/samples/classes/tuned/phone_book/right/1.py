class PhoneBook:
    def __init__(self):
        self.contacts = {}

    def add(self, name, number):
        if name in self.contacts:
            raise ValueError(name + " exists")
        self.contacts[name] = number

    def change(self, name, number):
        previous = self.contacts[name]
        self.contacts[name] = number
        return previous

    def remove(self, name):
        self.contacts.pop(name)

    def lookup(self, name):
        if name not in self.contacts:
            return None
        return self.contacts[name]

    def search(self, prefix):
        found = []
        for name in self.contacts:
            if name.startswith(prefix):
                found.append(name)
        found.sort()
        return found

    def __contains__(self, name):
        return name in self.contacts

    def __len__(self):
        return len(self.contacts)
