"""Every weight by which edits and lines are put in order. None is a probability: only ratios count.

They are set by judgement, and checked by `benchmarks.locating` and `benchmarks.blame`.
"""

# An edit of at most this weight is in the wide net, which is tried only where the rest explain
# nothing. Its edits are many, and some work by luck.
FAR_FETCHED = 0.12
COMMON = 0.6  # Only of an edit of at least this weight is the line ever sure.


class Slip:
    """How often a kind of slip is the one that was made."""

    # The code cannot be right as it stands, or the failure names it.
    GLARING = 3
    NEAR_SPELLING = 2
    MISPRINT = 1  # More for each character round it that fits, up to `GLARING` more.

    # One word for another.
    OPPOSITE = 1.2  # `True` for `False`, `head` for `tail`, `min` for `max`.
    NEAR_OPERATOR = 1
    OTHER_OPERATOR = 0.3
    NEAR_CONSTANT = 1
    OTHER_CONSTANT = 0.3
    NEAR_STRING = 0.7
    VARIABLE = 0.4
    VARIABLE_THROUGHOUT = 0.25  # At each place on its line.
    SIBLING = 0.8  # Another attribute or method of the class.
    OTHER_SIBLING = 0.15  # One that starts otherwise, or that of the other object.
    COUSIN = 0.4  # Another built-in function or method of the same family.
    OTHER_END = 0.8  # Of a list or a queue.
    PART = 0.35  # `node` for `node.key`, or `i` for `items[i]`.
    KEYWORD = 0.8  # `print` for `return`, or `break` for `continue`.
    OTHER_KEYWORD = 0.25  # `if` for `while` or `elif`.
    PHRASE = FAR_FETCHED  # Any expression that the function could use.

    # Something in the wrong place.
    SWAP = 0.4  # Of two arguments, operands or indexes.
    SWAP_OF_NAMES = 0.2  # Wherever they are on a line.
    BRACKETS = 0.6
    INDENT = 0.6
    ORDER = 0.2  # Of two statements.

    # Something too much.
    NEGATION = 1
    OFFSET = 1  # A `+ 1`.
    SURPLUS = 0.2  # Any other operand, call or statement.

    # Something left out of a line.
    WRAPPER = 0.09  # A call, a method or a slice round a value.
    FITTING_WRAPPER = 0.3  # One that the failure, or the value's place, gives a reason for.
    CONVERSION = 0.55  # Where a value is of the wrong type, or has just been typed in.
    COPY = 0.9
    COUNT = 0.5  # A `+ 1` or `- 1` in an index or a range.
    OTHER_COUNT = 0.2
    ASSIGNMENT = 0.8  # A result is thrown away.
    OPERAND = 0.05
    GUARD = FAR_FETCHED  # Half of a condition, or a base case.
    OTHER_GUARD = 0.03

    # A statement left out.
    BORROWED = 0.3  # One that is elsewhere in the class, or its mirror image.
    COUNTER = 0.4  # A step of an attribute that counts.
    UPDATE = 0.3  # A step of a variable, or an item added to a list.
    LINK = 0.25  # A link of one node is set to another.
    OTHER_UPDATE = 0.1
    CALL = 0.2  # Of one of the student's own methods.
    ANSWER = 0.4  # A `return`.
    EXIT = 0.15  # A `break`.


class Phrase:
    """How likely an expression is to be the one that was meant."""

    NAME = 1  # A variable or an attribute.
    NEAR = 0.7  # It is made from the function's own words.
    ELSEWHERE = 0.5  # It is made from the rest of the file's.
    ROUND_NUMBER = 0.2


class Sign:
    """How many times as likely the evidence makes an edit."""

    SYMPTOM = 3.5  # It changes what went wrong, or is what the reference did there.
    STALE = 4  # It changes a variable that ought to change, and never does.
    UNUSED = 2.5  # It uses a name that nothing else does.
    TYPED_IN = 2.5  # It tidies or converts what a person has typed.
    IDLE = 4  # It takes the place of a statement that does nothing.
    UNLIKE = 0.3  # Its two words are seldom mixed up, or it is one of a crowd.
    MIRRORED = 0.7  # It needs a further guess, such as which way round it goes.
    NOT_AT_END = 0.5  # It adds a statement before the end of its block.
    MAKES_UP = 0.1  # It adds or moves a statement, where changing one works too.
    NEW_BRANCH = 0.35  # It adds an `else`.


class Suspicion:
    """How much to suspect a line, beside how seldom passing calls run it."""

    SEEN_AT = 3  # The fault showed there.
    ORIGIN = 2.5  # It gave that line one of its values.
    NEAR = 1.5  # It is close to that line, or was the last to change what is wrong.
    OTHER_CALL = 0.2  # It ran, but not in the call or the output that went wrong.
    CONSTANT = 0.7  # It is outside the function. An edit where it is read does as well.
    LOOSE = 0.5  # It would be added outside a program's functions.
    STEP_BACK, FAR_BACK = 0.85, 0.5  # For each step before what went wrong, and the least.
    # What each failure of the same idea, or at the same line, takes from those to come.
    SAME_IDEA, SAME_LINE = 0.2, 0.06
