from text_stats import commonest, word_counts, words_in

from harness.authoring import case, look, raises


@case("words_in", weight=2, each=["", "one", "One  TWO\nthree"])
def splitting(text):
    """Words are split at any spaces, and put in lower case."""
    look(words_in(text))


@case("words_in", each=["stop.", "'quoted', isn't", "a - b"])
def punctuation(text):
    """Punctuation is taken off both ends of a word."""
    look(words_in(text))


@case("word_counts", each=["", "a", "a b a", "Go, go, GO!"])
def counting(text):
    """Each word is counted."""
    look(word_counts(text))


@case("commonest", each=["a", "a b b", "No. Yes, yes!"])
def one_winner(text):
    """The word that occurs most is returned."""
    look(commonest(text))


@case("commonest", each=["b a", "c a a b b"])
def ties(text):
    """Of a tie, the earliest word is returned."""
    look(commonest(text))


@case("commonest")
def no_words():
    """A text with no words raises ValueError."""
    with raises(ValueError):
        commonest("")
