from word_tools import is_solved, is_valid_guess, load_words, mask, score

from harness.authoring import case, look, run


@case("load_words", each=["short.txt", "words.txt"])
def loading(file_name):
    """Words of three letters or more are kept, in lower case, once each."""
    look(load_words(file_name))


@case("is_valid_guess", each=["a", "Z", "", "ab", "7", "?", " "])
def validity(text):
    """Only a single letter is valid."""
    look(is_valid_guess(text))


@case("mask", each=[("cat", []), ("cat", ["t", "c"]), ("apple", ["p", "z"]), ("owl", ["l", "o", "w"])])
def masking(word, guessed):
    """Unguessed letters are underscores, with single spaces between letters."""
    look(mask(word, guessed))


@case("is_solved", each=[("cat", []), ("cat", ["c"]), ("cat", ["a", "t"]), ("cat", ["t", "x", "a", "c"]), ("tree", ["t", "r", "e"])])
def solving(word, guessed):
    """A word is solved when all its letters have been guessed."""
    look(is_solved(word, guessed))


@case("score", each=[("cat", 0), ("cat", 3), ("jazz", 1), ("quiz", 2), ("box", 1)])
def scoring(word, lives):
    """Rare letters give 5, other letters 1, and lives 10."""
    look(score(word, lives))


@case("main.setup")
def missing_file():
    """It asks again for a file that cannot be opened."""
    look(run("game.py", typed=["wrods.txt", "short", "short.txt", "1", "o", "w", "l", "n"]))


@case("main.setup", each=[["0"], ["5"], ["two", "", "-1"]])
def bad_number(tries):
    """It asks again until the word number is in range."""
    look(run("game.py", typed=["words.txt", *tries, "4", "c", "a", "t", "n"]))


@case("main.play", weight=2, each=[["1", "a", "p", "l", "e"], ["2", "z", "e", "j", "o", "a"]])
def winning(typed):
    """A solved word is announced with its score."""
    look(run("game.py", typed=["words.txt", *typed, "n"]))


@case("main.play", each=[["x", "y", "z"], ["t", "a", "e", "b", "c"]])
def losing(guesses):
    """Three wrong guesses end the round."""
    look(run("game.py", typed=["words.txt", "3", *guesses, "n"]))


@case("main.play", each=[["ab", "", "4", "o"], ["o", "o", "x", "x"], ["O"], [" o "]])
def awkward_guesses(guesses):
    """Case and spaces are ignored. Bad or repeated guesses cost no life."""
    look(run("game.py", typed=["short.txt", "1", *guesses, "w", "l", "n"]))


@case("main.play", each=["y", "YES"])
def more_rounds(answer):
    """Every round starts afresh, and the scores add up."""
    look(run("game.py", typed=["words.txt", "4", "c", "a", "t", answer, "3", "t", "a", "r", "e", answer, "1", "x", "y", "z", "no"]))
