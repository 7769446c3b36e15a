def parse_price(text):
    pass
def format_price(cents):
    pass
def median(numbers):
    pass
def longest_run(items):
    pass
def tally(words):
    pass
class Basket:
    def __init__(self):
        self.amounts = {}
        self.prices = {}
        self.count = 0
    def add(self, name, price, amount):
        pass
    def remove(self, name):
        pass
    def total(self):
        pass
    def dearest(self):
        pass
