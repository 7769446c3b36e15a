from harness.authoring import case, look, run


@case("main.file", weight=3)
def splits_names():
    """It writes each student's first name, last name and group."""
    look(run("tidy.py", args=["monday.csv", "out.csv"]).file("out.csv"))


@case("main.file")
def no_students():
    """It writes the headings even if there are no students."""
    look(run("tidy.py", args=["nobody.csv", "empty.csv"]).file("empty.csv"))


@case("main.errors", each=[[], ["monday.csv"], ["monday.csv", "out.csv", "more.csv"]])
def counts_arguments(args):
    """It exits with an error unless it is given two arguments."""
    look(run("tidy.py", args=args))


@case("main.errors")
def absent_file():
    """It exits with an error if the file to read is not there."""
    look(run("tidy.py", args=["absent.csv", "out.csv"]))
