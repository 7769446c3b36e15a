DIGITS = "0123456789ABCDEF"


def reverse_digits(number):
    """Reverse the digits of a number."""
    negative = False
    if number < 0:
        negative = True
        number = -number
    result = 0
    while number > 0:
        digit = number % 10
        result = result * 10 + digit
        number = number // 10
    if negative:
        result = -result
    return result


def primes_up_to(limit):
    """List the primes up to limit."""
    primes = []
    for number in range(2, limit + 1):
        is_prime = True
        divisor = 2
        while divisor * divisor <= number:
            if number % divisor == 0:
                is_prime = False
            divisor += 1
        if is_prime:
            primes.append(number)
    return primes


def collatz_steps(start):
    """Count the steps to get to 1."""
    steps = 0
    current = start
    while current != 1:
        if current % 2 == 0:
            current = current // 2
        else:
            current = 3 * current + 1
        steps += 1
    return steps


def running_means(values):
    """Work out the mean so far at each position."""
    means = []
    total = 0
    for i in range(len(values)):
        total = total + values[i]
        mean = total / (i + 1)
        means.append(round(mean, 2))
    return means


def in_exactly_one(first, second):
    """Find the items that are only in one set."""
    answer = first.copy()
    for item in second:
        if item in first:
            answer.remove(item)
        else:
            answer.add(item)
    return answer


def group_by_initial(sentence):
    """Group the words by their first letter."""
    groups = {}
    sentence = sentence.lower()
    words = sentence.split()
    for word in words:
        letter = word[0]
        if letter not in groups:
            groups[letter] = []
        if word not in groups[letter]:
            groups[letter].append(word)
    return groups


def compress(text):
    """Replace each run by its letter and length."""
    if text == "":
        return ""
    result = ""
    previous = text[0]
    count = 0
    for char in text:
        if char == previous:
            count += 1
        else:
            result += previous + str(count)
            previous = char
            count = 1
    result += previous + str(count)
    return result


def to_base(number, base):
    """Convert a number to another base with recursion."""
    if number < base:
        return DIGITS[number]
    last = DIGITS[number % base]
    front = to_base(number // base, base)
    return front + last
