# Helper functions for the word game


def load_words(file_name):
    """Read the usable words from a file."""
    words = []
    f = open(file_name, "r")
    for line in f.readlines():
        word = line.strip()
        word = word.lower()
        if len(word) >= 3 and word not in words:
            words.append(word)
    f.close()
    return words


def is_valid_guess(text):
    """Check that the guess is one letter."""
    if len(text) != 1:
        return False
    if text.isalpha():
        return True
    else:
        return False


def mask(word, guessed):
    """Hide the letters that are not guessed yet."""
    shown = ""
    for letter in word:
        if letter in guessed:
            shown = shown + letter + " "
        else:
            shown = shown + "_ "
    shown = shown.strip()
    return shown


def is_solved(word, guessed):
    """Check if all the letters are guessed."""
    for letter in word:
        if letter not in guessed:
            return False
    return True


def score(word, lives):
    """Add up the points for a word."""
    points = 0
    for letter in word:
        if letter in ["j", "q", "x", "z"]:
            points += 5
        else:
            points += 1
    points += lives * 10
    return points
