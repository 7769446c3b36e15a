from catalogue import Book, Library

from harness.authoring import case, look, raises, run


def stocked():
    library = Library()
    library.load("books.txt")
    return library


def shelf(library):
    return [str(book) for book in library.search("")]


@case("Book.__str__", each=[("Salt", 1987, 1), ("Deep Water", 2020, 12)])
def text(title, year, copies):
    """A book shows its title, year and copies."""
    look(str(Book(title, year, copies)))


@case("Library.load", each=["books.txt", "untidy.txt"])
def loading(name):
    """Blanks and comments are skipped, repeats are merged, and copies are counted."""
    library = Library()
    look(library.load(name))
    look(shelf(library))


@case("Library.search", each=["Tides", "star", "STAR", "zebra", ""])
def searching(wanted):
    """Matches ignore case and are sorted by title."""
    look([book.title for book in stocked().search(wanted)])


@case("Library.borrow", each=[("Tides", 1), ("Tides", 3), ("A Map of Stars", 2), ("Star Gardens", 2), ("Nothing", 1)])
def borrowing(title, times):
    """Copies are lent until none is left."""
    library = stocked()
    look([library.borrow(title) for _ in range(times)])
    look(shelf(library))


@case("Library.give_back", weight=2, each=[1, 14, 15, 20, 34, 90])
def returning(days):
    """The copy comes back, and the fine is returned."""
    library = stocked()
    library.borrow("Tides")
    library.borrow("Tides")
    look(library.give_back("Tides", days) + 0.0)
    look(shelf(library))


@case("Library.give_back", each=["Tides", "Nothing"])
def not_on_loan(title):
    """A book that is not on loan raises ValueError."""
    library = stocked()
    with raises(ValueError):
        library.give_back(title, 3)


@case("main.dialogue", each=[
    [], ["s", "star"], ["s", "zebra"], ["b", "Tides", "s", "tide"], ["b", "Nothing"], ["r", "Tides", "3"],
    ["b", "A Map of Stars", "b", "A Map of Stars", "r", "A Map of Stars", "16"],
    ["b", "Tides", "b", "Tides", "r", "Tides", "20", "r", "Tides", "60", "s", ""],
])
def dialogue(typed):
    """The session matches the sample."""
    look(run("desk.py", typed=["books.txt", *typed, "q"]))


@case("main.validation", each=[["bokos.txt", "books.txt", "q"], ["a", "b", "untidy.txt", "q"]])
def missing_file(typed):
    """It asks again for a file that cannot be opened."""
    look(run("desk.py", typed=typed))


@case("main.validation", each=[["Q"], ["x", "", "q"], [" S ", "tides", " q"]])
def choices(typed):
    """Choices ignore case and spaces, and unknown ones are reported."""
    look(run("desk.py", typed=["books.txt", *typed]))


@case("main.validation", each=[["1"], ["365"], ["ten", "10"], ["0", "366", "-2", "2.5", "", "15"]])
def days_kept(typed):
    """It asks until the days are a whole number from 1 to 365."""
    look(run("desk.py", typed=["books.txt", "b", "Tides", "r", "Tides", *typed, "q"]))
