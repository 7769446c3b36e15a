def read_marks(file_name):
    lines = open(file_name).read().split()
    return {line.split(",")[0]: int(line.split(",")[1]) for line in lines}


def average(numbers):
    mean = 0
    for number in numbers:
        mean += number / len(numbers)
    return mean
