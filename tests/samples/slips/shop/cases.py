from shop import Basket, format_price, longest_run, median, parse_price, tally
from harness.authoring import case, look, raises, run

def holding(rows):
    basket = Basket()
    for name, price, amount in rows:
        basket.add(name, price, amount)
    return basket

ROWS = [[], [("egg", 30, 1)], [("egg", 30, 2), ("ham", 450, 1), ("tea", 200, 3)], [("egg", 30, 4), ("egg", 35, 6)], [("ham", 450, 9), ("tea", 205, 3)], [("tea", 1, 9)]]

@case("parse_price", each=["3", "$3.50", " 12.05 ", "$0.99", "$10"])
def parses(text):
    """A price is read as cents."""
    look(parse_price(text))

@case("format_price", each=[0, 5, 10, 99, 350, 1209])
def formats(cents):
    """Cents are shown as dollars."""
    look(format_price(cents))

@case("median", each=[[4], [1, 2], [9, 1, 5], [7, 1, 4, 2], [5, 3, 9, 1, 8, 20]])
def middle(numbers):
    """The median is returned, and the list is unchanged."""
    look(median(numbers))
    look(numbers)

@case("longest_run", each=[[], [1], [1, 1], [1, 2, 2, 2, 3], [1, 1, 2, 2, 1], [1, 2, 3, 3], [5, 5, 5, 1, 5]])
def runs(items):
    """The longest run is measured."""
    look(longest_run(items))

@case("tally", each=[[], ["a"], ["a", "B", "b"], ["x", "X", "x", "y"]])
def tallies(words):
    """Words are counted."""
    look(tally(words))

@case("Basket.add", each=ROWS)
def adds(rows):
    """Items are added."""
    look(holding(rows))

@case("Basket.add", each=[0, -1])
def refuses(amount):
    """A bad amount is refused."""
    with raises(ValueError):
        Basket().add("egg", 30, amount)

@case("Basket.remove", each=[(r, n) for r in ROWS for n in ("egg", "tea")])
def removes(rows, name):
    """An item is removed."""
    basket = holding(rows)
    look(basket.remove(name))
    look(basket)

@case("Basket.total", each=ROWS)
def totals(rows):
    """Ten or more items get a tenth off."""
    look(holding(rows).total())

@case("Basket.dearest", each=ROWS)
def dearest(rows):
    """The dearest item is named."""
    look(holding(rows).dearest())

@case("main.dialogue", each=[["quit"], ["add", "egg", "0.30", "2", "quit"], ["x", "ADD", "ham", "$4.50", "3", "remove", "tea", "remove", "ham", "Quit"], ["add", "a", "1", "6", "add", "b", "2.05", "5", "quit"]])
def dialogue(typed):
    """The output matches the sample."""
    look(run("till.py", typed=typed))
