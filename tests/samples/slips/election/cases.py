from election import clean_name, parse_candidates, percentage, result_line, tally, winners

from harness.authoring import case, look, run


@case("clean_name", each=["ada", "BOB", "mary ann"])
def titled(text):
    """Each word starts with a capital and goes on in small letters."""
    look(clean_name(text))


@case("clean_name", each=[" Ada", "Bob  ", "  "])
def stripped(text):
    """Spaces at either end are removed."""
    look(clean_name(text))


@case("parse_candidates", weight=2, each=["Ada", "Cy,Ada,Bob", "bob , mary ann"])
def names(line):
    """The names between the commas are cleaned and kept in order."""
    look(parse_candidates(line))


@case("parse_candidates", each=["", "Ada,,Bob,", "Ada, ,Bob"])
def blanks(line):
    """Blank names are left out."""
    look(parse_candidates(line))


@case("parse_candidates", each=["Ada,Ada", "Bob,Ada,BOB"])
def repeats(line):
    """A repeated name is kept once."""
    look(parse_candidates(line))


@case("tally", weight=2, each=[["Ada", "Bob"], ["Bob", "Ada", "Bob", "Bob"]])
def counted(votes):
    """Each candidate's votes are counted."""
    look(tally(["Ada", "Bob"], votes))


@case("tally", each=[[], ["Bob"]])
def unloved(votes):
    """A candidate with no votes has 0."""
    look(tally(["Ada", "Bob", "Cy"], votes))


@case("tally")
def strangers():
    """Votes for anyone else are ignored."""
    look(tally(["Ada", "Bob"], ["Zed", "Ada", "", "Bob"]))


@case("percentage", weight=2, each=[(1, 2), (0, 5), (4, 4), (1, 3), (2, 3)])
def share(part, whole):
    """The percentage is rounded to one decimal place."""
    look(percentage(part, whole))


@case("percentage")
def of_nothing():
    """A share of nothing is 0.0."""
    look(percentage(0, 0))


@case("winners", weight=2, each=[{"Ada": 1}, {"Ada": 3, "Bob": 1}, {"Ada": 1, "Bob": 4, "Cy": 2}])
def outright(counts):
    """The candidate with the most votes is alone in the list."""
    look(winners(counts))


@case("winners", each=[{"Ada": 0, "Bob": 0}, {"Cy": 2, "Bob": 1, "Ada": 2}])
def tied(counts):
    """Tied leaders are all listed, alphabetically."""
    look(winners(counts))


@case("result_line", weight=2, each=[("Ada", 2, 4), ("Bob", 0, 3), ("Cy", 5, 6)])
def line(name, count, total):
    """The line shows the name, the votes and the percentage."""
    look(result_line(name, count, total))


@case("result_line")
def singular():
    """One vote is 'vote', not 'votes'."""
    look(result_line("Ada", 1, 4))


@case("main.dialogue", weight=3, each=[["Ada,Bob", "Bob", "Done"], ["cy, ada, bob", "ada", " CY", "ada ", "done"]])
def ordinary(typed):
    """An election with a clear winner matches the sample."""
    look(run("election.py", typed=typed))


@case("main.dialogue")
def tie():
    """A tie names all the leaders."""
    look(run("election.py", typed=["Cy,Bob,Ada", "Cy", "Ada", "Done"]))


@case("main.dialogue")
def spoilt():
    """Spoilt ballots are reported and left out of the percentages."""
    look(run("election.py", typed=["Ada,Bob", "Zed", "Ada", "", "Ada", "Bob", "Done"]))


@case("main.dialogue")
def asks_again():
    """The program asks until it has two candidates."""
    look(run("election.py", typed=["", "Ada", "Ada,Bob", "Ada", "Done"]))


@case("main.dialogue", each=[["Ada,Bob", "Done"], ["Ada,Bob", "Zed", "Done"]])
def no_votes(typed):
    """With no valid votes there is no winner."""
    look(run("election.py", typed=typed))
