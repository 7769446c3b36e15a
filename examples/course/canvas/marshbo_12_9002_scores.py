def average(scores):
    if scores == []:
        return 0
    total = 0
    for score in scores:
        total += score
    return total // len(scores)


def gaps(scores):
    mean = average(scores)
    result = []
    for score in scores:
        result.append(score - mean)
    return result


def count_passes(scores):
    passes = 0
    for score in scores:
        if score >= 50:
            passes += 1
    return passes
