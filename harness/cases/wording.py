"""How the reference words its output, and so which of a student's differences are only of form."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache

from harness.model.dialogue import Dialogue, Role
from harness.model.leeway import EXACT, Leeway
from harness.model.printed_text import is_number, is_word, same_line, tokens_of, value_of, words_of

_DATA = "#"
# A label with one of these that the other lacks says something else.
_CONTRASTS = frozenset(
    {
        *("not", "no", "never", "t", "invalid", "wrong", "incorrect", "error", "less", "greater"),
        *("smaller", "larger", "fewer", "bigger", "lower", "higher", "below", "above", "under"),
    }
)


class Wording:
    """A word is the reference's own if it is in one of its strings. All else is data."""

    def __init__(self, dialogues: Iterable[Dialogue]) -> None:
        dialogues = list(dialogues)
        self._own = set[str]().union(*map(_untyped_words, dialogues))
        lines = {
            line.text
            for dialogue in dialogues
            for line in dialogue.lines()
            if line.text and line.role is not Role.PROMPT
        }
        self._shapes = {_shape(line, self._own) for line in lines}
        self._shapes_by_data = Counter(shape.count(_DATA) for shape in self._shapes)
        self._spellings = Counter(map(self._substance, lines))

    def is_an_answer(self, line: str, own_words: Iterable[str]) -> bool:
        """Whether it is worded as some line of the reference's output is."""
        return bool(line) and _shape(line, {*self._own, *own_words}) in self._shapes

    def is_remark(self, line: str, own_words: Iterable[str]) -> bool:
        """Whether it has only a student's own fixed words, as a greeting has."""
        own = set(own_words)
        return _DATA not in _shape(line, own) and not self.is_an_answer(line, own)

    def is_alike(self, expected: str, got: str, own_words: Iterable[str]) -> bool:
        """Whether the two differ in form alone."""
        substance = self._substance(expected)
        if self._spellings[substance] > 1:
            return False  # The form tells two answers apart, as in a picture of stars.
        if substance == self._substance(got):
            return True
        return self.is_relabelled(expected, got, own_words, EXACT)

    def _is_in_a_sentence(self, expected: str, got: str, own_words: Iterable[str]) -> bool:
        """As "Even" is in "The number is even". No other answer may have the added words."""
        due, shape = _shape(expected, self._own), _shape(got, set(own_words))
        added = set(shape) - set(due)
        others = {word for other in self._shapes for word in other}
        is_whole = any(shape[at : at + len(due)] == due for at in range(len(shape)))
        return bool(due and added) and is_whole and added.isdisjoint({_DATA, *others})

    def is_relabelled(
        self, expected: str, got: str, own_words: Iterable[str], leeway: Leeway
    ) -> bool:
        """Whether other fixed words stand round the same data, and the words tell nothing."""
        if _CONTRASTS & (set(words_of(expected)) ^ set(words_of(got))):
            return False
        count = _shape(expected, self._own).count(_DATA)
        if not count:
            return self._is_in_a_sentence(expected, got, own_words)
        if self._shapes_by_data[count] > 1:
            return False
        pieces, own = expected.split(), set(own_words)
        labels = [_is_label(piece, self._own) for piece in pieces]
        first, last = labels.index(False), len(labels) - labels[::-1].index(False)
        # A sign between two pieces of data, as in `3 < 4`, is data too.
        due = [
            p
            for p in pieces[first:last]
            if _DATA in _shape(p, self._own) or not _shape(p, self._own)
        ]
        for piece in got.split():
            if due and any(
                same_line(a, b, leeway) for a in _endings(due[0]) for b in _endings(piece)
            ):
                del due[0]
            elif not _is_label(piece, own):
                return False
        return not due

    def _substance(self, line: str) -> Hashable:
        parts = [token for token in tokens_of(line) if is_word(token)]
        if parts and not self._own.intersection(map(str.casefold, parts)):
            return tuple(line.split())  # It is all data, so its every mark may be the task.
        return _shape(line, self._own), _data(line, self._own)


@lru_cache(maxsize=4)
def wording_of(dialogues: tuple[Dialogue, ...]) -> Wording:
    return Wording(dialogues)


def _untyped_words(dialogue: Dialogue) -> set[str]:
    """A word that was typed may be in a string by chance, as "name" is."""
    return set(dialogue.own_words) - set(words_of(" ".join(filter(None, dialogue.typed))))


def _is_data(token: str, own: set[str]) -> bool:
    is_label = token.casefold() in own and token.isidentifier()  # An emoji never is.
    return is_number(token) or (is_word(token) and not is_label)


def _is_label(piece: str, own: set[str]) -> bool:
    return _DATA not in _shape(piece, own)


def _endings(piece: str) -> set[str]:
    """A full stop or a comma after a number belongs to the sentence."""
    return {piece, re.sub(r"(?<=[\d%])[.,!]$", "", piece)}


def _shape(line: str, own: set[str]) -> tuple[str, ...]:
    """Its fixed words, with a mark for each stretch of data."""
    shape: list[str] = []
    for token in tokens_of(line):
        if _is_data(token, own):
            shape += [_DATA] * (shape[-1:] != [_DATA])
        elif is_word(token):
            shape.append(token.casefold())
    return tuple(shape)


def _data(line: str, own: set[str]) -> tuple[object, ...]:
    """With the marks between two pieces of it, as in `3 < 4`. A list's commas are form."""
    data: list[object] = []
    marks: list[str] | None = None
    for token in tokens_of(line):
        if _is_data(token, own):
            data += [*(marks or ()), value_of(token) if is_number(token) else token]
            marks = []
        elif is_word(token):
            marks = None
        elif marks is not None and not token.isspace() and token != ",":
            marks.append(token)
    return tuple(data)
