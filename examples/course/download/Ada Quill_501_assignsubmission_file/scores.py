def average(scores):
    if len(scores) == 0:
        return 0
    return sum(scores) / len(scores)


def gaps(scores):
    return [score - average(scores) for score in scores]


def count_passes(scores):
    return sum(1 for score in scores if score >= 50)
