import pandas as pd
import rainfall

from harness.authoring import case, figures, look


@case("by_town")
def totals():
    """`by_town` has each town's total."""
    look(rainfall.by_town)


@case("wettest")
def wettest_town():
    """`wettest` is the name of the town with the most rain."""
    look(rainfall.wettest)


@case("above", each=[60, 104], hidden=[49])
def months_above(limit):
    """It keeps the rows with more rain than the limit."""
    look(rainfall.above(pd.read_csv("rain.csv"), limit))


@case("plot")
def bars():
    """A bar chart shows the totals, with its title and the unit."""
    look(figures())
