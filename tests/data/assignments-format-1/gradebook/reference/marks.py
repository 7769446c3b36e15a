def read_marks(file_name):
    """Return each task's mark, from lines such as "lab1,8". Blank lines are skipped."""
    marks = {}
    with open(file_name) as file:
        for line in file:
            if line.strip():
                task, mark = line.split(",")
                marks[task] = int(mark)
    return marks


def average(numbers):
    """Return the mean of a list that is not empty."""
    return sum(numbers) / len(numbers)
