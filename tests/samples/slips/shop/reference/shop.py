def parse_price(text):
    d, _, c = text.strip().lstrip("$").partition(".")
    return int(d) * 100 + int(c or 0)
def format_price(cents):
    return f"${cents // 100}.{cents % 100:02}"
def median(numbers):
    s = sorted(numbers)
    m = len(s) // 2
    return s[m] if len(s) % 2 else (s[m - 1] + s[m]) / 2
def longest_run(items):
    best = run = 0
    for i, x in enumerate(items):
        run = run + 1 if i and x == items[i - 1] else 1
        best = max(best, run)
    return best
def tally(words):
    low = [w.lower() for w in words]
    return {w: low.count(w) for w in low}
class Basket:
    def __init__(self):
        self.amounts = {}
        self.prices = {}
        self.count = 0
    def add(self, name, price, amount):
        if amount < 1:
            raise ValueError("amount")
        self.amounts[name] = self.amounts.get(name, 0) + amount
        self.prices[name] = price
        self.count += amount
    def remove(self, name):
        if name not in self.amounts:
            return False
        self.count -= self.amounts.pop(name)
        del self.prices[name]
        return True
    def total(self):
        t = sum(self.prices[n] * a for n, a in self.amounts.items())
        return t - t // 10 if self.count >= 10 else t
    def dearest(self):
        return max(self.prices, key=self.prices.get, default=None)
