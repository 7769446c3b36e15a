def average(scores):
    total = 0
    position = 0
    while position < len(scores):
        total = total + scores[position]
        position = position + 1
    if position > 0:
        return total / position
    else:
        return 0


def gaps(scores):
    answer = scores[:]
    middle = average(scores)
    position = len(answer) - 1
    while position >= 0:
        answer[position] = answer[position] - middle
        position = position - 1
    return answer


def count_passes(scores):
    left = len(scores)
    for position in range(len(scores)):
        if scores[position] < 50:
            left = left - 1
    return left
