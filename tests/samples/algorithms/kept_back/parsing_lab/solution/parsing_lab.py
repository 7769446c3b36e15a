RANK = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}


def bracket_pairs(text):
    opener_of = {")": "(", "]": "[", "}": "{"}
    waiting = []
    matched = []
    for place, symbol in enumerate(text):
        if symbol in opener_of.values():
            waiting.append((symbol, place))
        elif symbol in opener_of:
            if len(waiting) == 0:
                return None
            opener, opened_at = waiting.pop()
            if opener != opener_of[symbol]:
                return None
            matched.append((opened_at, place))
    if waiting:
        return None
    return matched


def to_prefix(text):
    tokens = list(text)

    def operand():
        token = tokens.pop(0)
        if token != "(":
            return token
        inner = expression(1)
        tokens.pop(0)
        return inner

    def expression(lowest):
        left = operand()
        while tokens and RANK.get(tokens[0], 0) >= lowest:
            sign = tokens.pop(0)
            needed = RANK[sign] if sign == "^" else RANK[sign] + 1
            right = expression(needed)
            left = sign + left + right
        return left

    return expression(1)


def expand(code):
    saved = []
    piece = ""
    times = 0
    for char in code:
        if char.isdigit():
            times = times * 10 + int(char)
        elif char == "[":
            saved.append((piece, times))
            piece = ""
            times = 0
        elif char == "]":
            before, repeat = saved.pop()
            piece = before + piece * repeat
        else:
            piece += char
    return piece


def occurrences(text, pattern):
    border = [0] * len(pattern)
    size = 0
    for pos in range(1, len(pattern)):
        while size > 0 and pattern[pos] != pattern[size]:
            size = border[size - 1]
        if pattern[pos] == pattern[size]:
            size += 1
        border[pos] = size
    agreed = 0
    for pos, letter in enumerate(text):
        while agreed > 0 and letter != pattern[agreed]:
            agreed = border[agreed - 1]
        if letter == pattern[agreed]:
            agreed += 1
        if agreed == len(pattern):
            yield pos - agreed + 1
            agreed = border[-1]


def wildcard(name, pattern):
    if pattern == "":
        return name == ""
    head, rest = pattern[0], pattern[1:]
    if head == "*":
        return any(wildcard(name[skip:], rest)
                   for skip in range(len(name) + 1))
    if name == "":
        return False
    if head == "?" or head == name[0]:
        return wildcard(name[1:], rest)
    return False
