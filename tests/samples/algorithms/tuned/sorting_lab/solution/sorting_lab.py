def insertion_sort(numbers):
    """Return a sorted copy."""
    row = list(numbers)
    for start in range(1, len(row)):
        held = row[start]
        gap = start
        while gap > 0 and row[gap - 1] > held:
            row[gap] = row[gap - 1]
            gap -= 1
        row[gap] = held
    return row


def count_inversions(numbers):
    """Count the pairs out of order while merge sorting."""
    def sort(part):
        if len(part) <= 1:
            return part, 0
        middle = len(part) // 2
        front, in_front = sort(part[:middle])
        back, in_back = sort(part[middle:])
        merged, crossing = [], 0
        while front and back:
            if front[0] <= back[0]:
                merged.append(front.pop(0))
            else:
                merged.append(back.pop(0))
                crossing += len(front)
        return (merged + front + back,
                in_front + in_back + crossing)

    return sort(numbers)[1]


def merge_intervals(spans):
    """Yield the merged intervals from left to right."""
    if not spans:
        return
    ordered = sorted(spans)
    low, high = ordered[0]
    for begin, finish in ordered[1:]:
        if begin <= high:
            high = max(high, finish)
        else:
            yield low, high
            low, high = begin, finish
    yield low, high


def integer_root(number, degree):
    """Binary search for the root, rounded down."""
    low, high = 0, number
    while low < high:
        guess = (low + high + 1) // 2
        if guess ** degree <= number:
            low = guess
        else:
            high = guess - 1
    return low


def totient(number):
    """Work out Euler's totient from the prime factors."""
    primes = set()
    rest = number
    trial = 2
    while trial * trial <= rest:
        if rest % trial == 0:
            primes.add(trial)
            rest //= trial
        else:
            trial += 1
    if rest > 1:
        primes.add(rest)
    answer = number
    for prime in primes:
        answer = answer // prime * (prime - 1)
    return answer
