def average(scores):
    s = 0
    i = 0
    while i < len(scores):
        s = s + scores[i]
        i = i + 1
    if i > 0:
        return s / i
    else:
        return 0


def gaps(scores):
    out = scores[:]
    m = average(scores)
    i = len(out) - 1
    while i >= 0:
        out[i] = out[i] - m
        i = i - 1
    return out


def count_passes(scores):
    n = len(scores)
    for i in range(len(scores)):
        if scores[i] < 50:
            n = n - 1
    return n
