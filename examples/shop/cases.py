from shop import Basket
from shop.prices import with_tax

from harness.authoring import case, look, raises


@case("with_tax", each=[100, 999, 0], hidden=[254])
def adds_a_fifth(pence):
    """It adds a fifth, and rounds down to a penny."""
    look(with_tax(pence))


@case("Basket.add")
def refuses_free_things():
    """It refuses a price below one penny."""
    Basket().add("pen", 1)
    with raises(ValueError):
        Basket().add("pen", 0)


@case("Basket.total", each=[[], [100], [100, 999, 100]])
def sums(prices):
    """It is the sum of the prices, with tax."""
    basket = Basket()
    for pence in prices:
        basket.add("pen", pence)
    look(basket.total())
