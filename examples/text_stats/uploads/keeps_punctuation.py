from string import punctuation


def words_in(text):
    """List the words."""
    words = []
    for piece in text.split():
        word = piece.lower()
        if word != "":
            words.append(word)
    return words


def word_counts(text):
    """Count the words."""
    counts = {word: 0 for word in reversed(words_in(text))}
    for word in words_in(text):
        counts[word] += 1
    return counts


def commonest(text):
    """Find the commonest word."""
    words, counts = words_in(text), word_counts(text)
    if words == []:
        raise ValueError
    print("counts:", counts)
    return sorted(words, key=lambda word: -counts[word])[0]
