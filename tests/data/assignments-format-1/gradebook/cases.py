from marks import average, read_marks

from harness.authoring import case, look, run


@case("read_marks", each=["labs.txt", "quizzes.txt"])
def reading(file_name):
    """Each task is given its mark, as a number."""
    look(read_marks(file_name))


@case("average", each=[[4], [1, 2], [0.1, 0.2, 0.3]])
def averaging(numbers):
    """The mean is returned."""
    look(average(numbers))


@case("main.dialogue", weight=4, each=[["labs.txt", ""], ["quizzes.txt", "quiz2", "exam", ""]])
def dialogue(typed):
    """Marks are looked up, and then the average is printed."""
    look(run("gradebook.py", typed=typed))


@case("main.dialogue")
def missing_file():
    """It asks again for a file that cannot be opened."""
    look(run("gradebook.py", typed=["lbas.txt", "labs.txt", ""]))
