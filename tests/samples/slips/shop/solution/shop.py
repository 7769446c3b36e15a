BULK = 10


def parse_price(text):
    text = text.strip()
    if text[0] == "$":
        text = text[1:]
    parts = text.split(".")
    cents = int(parts[0]) * 100
    if len(parts) == 2:
        cents = cents + int(parts[1])
    return cents


def format_price(cents):
    dollars = cents // 100
    rest = cents % 100
    if rest < 10:
        return "$" + str(dollars) + ".0" + str(rest)
    return f"${dollars}.{rest}"


def median(numbers):
    ordered = numbers[:]
    ordered.sort()
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    else:
        return (ordered[middle - 1] + ordered[middle]) / 2


def longest_run(items):
    best = 0
    current = 0
    previous = None
    for item in items:
        if item == previous:
            current = current + 1
        else:
            current = 1
        if current > best:
            best = current
        previous = item
    return best


def tally(words):
    counts = {}
    for word in words:
        word = word.lower()
        if word in counts:
            counts[word] += 1
        else:
            counts[word] = 1
    return counts


class Basket:
    def __init__(self):
        self.amounts = {}
        self.prices = {}
        self.count = 0

    def add(self, name, price, amount):
        if amount <= 0:
            raise ValueError("bad amount")
        if name in self.amounts:
            self.amounts[name] = self.amounts[name] + amount
        else:
            self.amounts[name] = amount
        self.prices[name] = price
        self.count = self.count + amount

    def remove(self, name):
        if name not in self.amounts:
            return False
        self.count = self.count - self.amounts[name]
        del self.amounts[name]
        del self.prices[name]
        return True

    def total(self):
        result = 0
        for name in self.amounts:
            result += self.prices[name] * self.amounts[name]
        if self.count >= BULK:
            result = result - result // 10
        return result

    def dearest(self):
        bestName = None
        bestPrice = 0
        for name in self.prices:
            if self.prices[name] > bestPrice:
                bestPrice = self.prices[name]
                bestName = name
        return bestName
