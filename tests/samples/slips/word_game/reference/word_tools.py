def load_words(file_name):
    """Return the file's words of three letters or more, in lower case, in order, once each."""
    with open(file_name) as file:
        return list(dict.fromkeys(word for word in file.read().lower().split() if len(word) > 2))


def is_valid_guess(text):
    """Return whether text is a single letter."""
    return len(text) == 1 and text.isalpha()


def mask(word, guessed):
    """Return the word with its unguessed letters hidden, as in "c _ t"."""
    return " ".join(letter if letter in guessed else "_" for letter in word)


def is_solved(word, guessed):
    """Return whether every letter of the word has been guessed."""
    return set(word) <= set(guessed)


def score(word, lives):
    """Return 5 for each j, q, x or z, 1 for each other letter, and 10 for each life."""
    return sum(5 if letter in "jqxz" else 1 for letter in word) + 10 * lives
