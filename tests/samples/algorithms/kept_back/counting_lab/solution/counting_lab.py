def team_splits(people, teams):
    memo = {}

    def count(n, k):
        if n == k:
            return 1
        if k == 0 or k > n:
            return 0
        if (n, k) not in memo:
            memo[n, k] = (count(n - 1, k - 1)
                          + k * count(n - 1, k))
        return memo[n, k]

    return count(people, teams)


def power_mod(base, exponent, modulus):
    answer = 1 % modulus
    square = base % modulus
    while exponent > 0:
        if exponent % 2 == 1:
            answer = answer * square % modulus
        square = square * square % modulus
        exponent //= 2
    return answer


def nth_arrangement(letters, rank):
    def factorial(n):
        return 1 if n == 0 else n * factorial(n - 1)

    unused = sorted(letters)
    word = []
    while unused:
        block = factorial(len(unused) - 1)
        pick, rank = divmod(rank, block)
        word.append(unused.pop(pick))
    return "".join(word)


def totient(n):
    primes = set()
    rest = n
    trial = 2
    while trial * trial <= rest:
        if rest % trial == 0:
            primes.add(trial)
            rest //= trial
        else:
            trial += 1
    if rest > 1:
        primes.add(rest)
    coprime = n
    for prime in primes:
        coprime -= coprime // prime
    return coprime


def readings(digits):
    codes = {str(number) for number in range(1, 27)}
    table = [0] * (len(digits) + 1)
    table[0] = 1
    for end in range(1, len(digits) + 1):
        if digits[end - 1] in codes:
            table[end] += table[end - 1]
        if end >= 2 and digits[end - 2:end] in codes:
            table[end] += table[end - 2]
    return table[-1]
