import string


def words_in(text):
    """Return the words of the text in lower case, without punctuation at their ends."""
    stripped = [word.strip(string.punctuation) for word in text.lower().split()]
    return [word for word in stripped if word]


def word_counts(text):
    """Return a dictionary of how often each word occurs."""
    counts = {}
    for word in words_in(text):
        counts[word] = counts.get(word, 0) + 1
    return counts


def commonest(text):
    """Return the commonest word, or the earliest of a tie. With no words, raise ValueError."""
    counts = word_counts(text)
    if not counts:
        raise ValueError("there are no words")
    best = None
    for word in counts:
        if best is None or counts[word] > counts[best]:
            best = word
    return best
