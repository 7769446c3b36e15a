import re
from fnmatch import fnmatchcase


def bracket_pairs(text):
    """Each pair of matching brackets is listed by position, in order of closing; a bad text gives None."""
    stack, pairs = [], []
    for i, c in enumerate(text):
        if c in "([{":
            stack.append(i)
        elif c in ")]}":
            if not stack or text[stack[-1]] + c not in ("()", "[]", "{}"):
                return None
            pairs.append((stack.pop(), i))
    return None if stack else pairs


def to_prefix(text):
    """The infix expression, with brackets and right-associative ^, is put in prefix order."""
    if len(text) == 1:
        return text
    for group in ("+-", "*/", "^"):
        depth, cuts = 0, []
        for i, c in enumerate(text):
            depth += (c == "(") - (c == ")")
            if depth == 0 and c in group:
                cuts.append(i)
        if cuts:
            i = cuts[0] if group == "^" else cuts[-1]
            return text[i] + to_prefix(text[:i]) + to_prefix(text[i + 1:])
    return to_prefix(text[1:-1])


def expand(code):
    """Each count[...] is replaced by that many copies of what is inside."""
    while "[" in code:
        code = re.sub(r"(\d+)\[([a-z]*)\]", lambda m: int(m[1]) * m[2], code)
    return code


def occurrences(text, pattern):
    """Every start of the pattern in the text is yielded in order, overlapping ones too."""
    for i in range(len(text)):
        if text.startswith(pattern, i):
            yield i


def wildcard(name, pattern):
    """The whole name is matched against a pattern with ? and *."""
    return fnmatchcase(name, pattern)
