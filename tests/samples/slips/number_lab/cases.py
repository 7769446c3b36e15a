from number_lab import (collatz_steps, compress, group_by_initial, in_exactly_one, primes_up_to,
                        reverse_digits, running_means, to_base)

from harness.authoring import case, look


@case("reverse_digits", weight=2, each=[0, 7, 12, 100, 1203, 98765])
def reversing(number):
    """The digits are reversed."""
    look(reverse_digits(number))


@case("reverse_digits", each=[-5, -120, -341])
def negative(number):
    """The sign is kept."""
    look(reverse_digits(number))


@case("primes_up_to", each=[0, 1, 2, 3, 4, 10, 13, 25, 50])
def primes(limit):
    """All primes up to and including the limit are listed."""
    look(primes_up_to(limit))


@case("collatz_steps", each=[1, 2, 3, 6, 16, 27])
def collatz(start):
    """The steps to reach 1 are counted."""
    look(collatz_steps(start))


@case("running_means", each=[[], [4], [1, 2], [1, 1, 2], [5, -3, 8, 0], [0.5, 2.0, 7.5]])
def means(values):
    """The means are rounded to two places, and the list given is unchanged."""
    look(running_means(values))
    look(values)


@case("in_exactly_one", each=[([], []), ([1], []), ([], [2]), ([1, 2], [1, 2]), ([1, 2, 3], [3, 4])])
def exactly_one(left, right):
    """Items in just one set are returned, and neither set changes."""
    first, second = set(left), set(right)
    look(in_exactly_one(first, second))
    look(first)
    look(second)


@case("group_by_initial", weight=2, each=["", "a", "red fish", "big blue sea bird"])
def grouping(sentence):
    """Words are grouped by first letter."""
    look(group_by_initial(sentence))


@case("group_by_initial", each=["go go", "The cat the Cow", " two  spaces "])
def untidy(sentence):
    """Case, repeats and extra spaces are ignored."""
    look(group_by_initial(sentence))


@case("compress", each=["", "a", "aa", "ab", "aaabcc", "aabbaa", "zzzzzzzzzzzzy"])
def runs(text):
    """Each run becomes its character and its length."""
    look(compress(text))


@case("to_base", each=[(0, 2), (1, 2), (2, 2), (6, 2), (11, 3), (64, 8), (14, 16), (254, 16)])
def bases(number, base):
    """The number is written in the base."""
    look(to_base(number, base))
