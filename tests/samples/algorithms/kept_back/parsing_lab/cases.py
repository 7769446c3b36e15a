from parsing_lab import bracket_pairs, expand, occurrences, to_prefix, wildcard

from harness.authoring import case, look


@case("bracket_pairs", each=[
    "",
    "()",
    ")",
    "(",
    "(]",
    "a[b]c",
    "([]{})",
    "([)]",
    "{(x)}[]",
])
def check_bracket_pairs(text):
    """Each pair of matching brackets is listed by position, in order of closing; a bad text gives None."""
    look(bracket_pairs(text))


@case("to_prefix", each=[
    "a",
    "a+b",
    "a-b-c",
    "a+b*c",
    "a*b+c",
    "(a+b)*c",
    "a^b^c",
    "a*(b-c)/d",
    "((a))-(b+c^d)",
])
def check_to_prefix(text):
    """The infix expression, with brackets and right-associative ^, is put in prefix order."""
    look(to_prefix(text))


@case("expand", each=[
    "",
    "ab",
    "2[a]",
    "x3[ab]y",
    "12[z]",
    "2[a]3[b]",
    "2[a2[bc]]d",
    "p0[q]r",
])
def check_expand(code):
    """Each count[...] is replaced by that many copies of what is inside."""
    look(expand(code))


@case("occurrences", each=[
    ("", "a"),
    ("a", "a"),
    ("abc", "d"),
    ("aaaa", "aa"),
    ("abababa", "aba"),
    ("aabaaab", "aab"),
    ("aabaaabaaa", "aabaaa"),
    ("abcabd", "abd"),
    ("aacab", "aab"),
])
def check_occurrences(text, pattern):
    """Every start of the pattern in the text is yielded in order, overlapping ones too."""
    look(list(occurrences(text, pattern)))


@case("wildcard", each=[
    ("", ""),
    ("", "*"),
    ("a", ""),
    ("", "?"),
    ("cat", "c?t"),
    ("cat", "c*"),
    ("abcbd", "a*b?"),
    ("abc", "a*d"),
    ("ab", "a**b"),
])
def check_wildcard(name, pattern):
    """The whole name is matched against a pattern with ? and *."""
    look(wildcard(name, pattern))
