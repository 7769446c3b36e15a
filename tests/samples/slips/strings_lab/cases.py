from strings_lab import column_totals, compress, is_palindrome, median, pairs_with_sum, to_binary, word_counts

from harness.authoring import case, look


@case("is_palindrome", weight=2, each=["", "a", "aa", "ab", "aba", "abb", "abca", "noon", "abcdba", "racecar"])
def plain_words(text):
    """A word is a palindrome if it reads the same both ways."""
    look(is_palindrome(text))


@case("is_palindrome", each=["Noon", "12", "1a1", "top spot", "Never odd, or even!", "Not one, this."])
def phrases(text):
    """Only letters and digits count, and case is ignored."""
    look(is_palindrome(text))


@case("word_counts", weight=2, each=["", "cat", "cat dog", "a b a", "to be or not to be to"])
def counting(text):
    """Each word is given its count."""
    look(word_counts(text))


@case("word_counts", each=["The the THE", "yes, yes! yes? no.", "wait ... what", "one  two\nthree\tone"])
def untidy_text(text):
    """Case, spacing and punctuation around words are ignored."""
    look(word_counts(text))


@case("compress", weight=3, each=["a", "aa", "ab", "aab", "abb", "aaabccdd", "aabaa", "aA", "z" * 12])
def runs(text):
    """Each run becomes its character and its length."""
    look(compress(text))


@case("compress")
def nothing_to_compress():
    """The empty string stays empty."""
    look(compress(""))


@case("median", weight=3, each=[[], [4], [1, 2], [1, 2, 9], [9, 1, 4], [8, 1, 4, 2], [5, -3, 5, 0, 7], [2.5, 0.5, 9, 7, 1, 4]])
def middle(numbers):
    """The median is returned as a float, or None if there are no numbers."""
    look(median(numbers))


@case("median", each=[[2, 1], [3, 1, 2]])
def list_is_kept(numbers):
    """The caller's list is not changed."""
    median(numbers)
    look(numbers)


@case("pairs_with_sum", each=[([], 3), ([2], 4), ([1, 2], 3), ([1, 2], 9), ([3, 3, 3], 6), ([1, 2, 3, 4, 5], 6), ([5, -1, 0, 4, 1], 4)])
def pairs(numbers, target):
    """Every pair of different positions is listed once, in order."""
    look(pairs_with_sum(numbers, target))


@case("column_totals", each=[[], [[5]], [[1, 2]], [[1], [2]], [[1, 2], [3, 4]], [[1, 2, 3], [4, -5, 6]], [[1, 0], [2, 7], [3, 1]]])
def columns(table):
    """Each column is added up, and the table is not changed."""
    look(column_totals(table))
    look(table)


@case("to_binary", each=[0, 1, 2, 3, 4, 6, 11, 64, 255])
def binary(n):
    """The binary digits are returned as a string, with no leading zeros."""
    look(to_binary(n))
