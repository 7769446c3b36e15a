def average(scores):
    try:
        return sum(scores) / len(scores)
    except ZeroDivisionError:
        return 0


def gaps(scores):
    mean = average(scores)
    return list(map(lambda score: score - mean, scores))


def count_passes(scores):
    passed = [score for score in scores if score > 50]
    return len(passed)
