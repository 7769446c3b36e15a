from functools import lru_cache
from itertools import permutations
from math import gcd


def team_splits(people, teams):
    """The ways to split so many people into so many non-empty teams are counted."""
    row = [1] + [0] * teams
    for _ in range(people):
        row = [0] + [k * row[k] + row[k - 1] for k in range(1, teams + 1)]
    return row[teams]


def power_mod(base, exponent, modulus):
    """The power is worked out modulo the modulus."""
    if exponent == 0:
        return 1 % modulus
    half = power_mod(base, exponent // 2, modulus)
    return half * half * (base if exponent % 2 else 1) % modulus


def nth_arrangement(letters, rank):
    """The arrangement of the distinct letters at this rank, from 0 in dictionary order, is given."""
    return "".join(sorted(permutations(letters))[rank])


def totient(n):
    """The numbers from 1 to n that share no factor with n are counted."""
    return sum(gcd(k, n) == 1 for k in range(1, n + 1))


def readings(digits):
    """The ways to read the digits as letters numbered 1 to 26 are counted."""
    @lru_cache(maxsize=None)
    def ways(i):
        if i == len(digits):
            return 1
        if digits[i] == "0":
            return 0
        return sum(ways(j) for j in (i + 1, i + 2)
                   if j <= len(digits) and int(digits[i:j]) <= 26)

    return ways(0)
