# Guess the word
import word_tools


def choose_word(words):
    """Ask for a number and give back that word."""
    while True:
        text = input("Word number (1-" + str(len(words)) + "): ").strip()
        if text.isdigit():
            number = int(text)
            if number >= 1 and number <= len(words):
                return words[number - 1]
        print("That is not a word number.")


def get_guess(guessed):
    """Keep asking until there is a new letter."""
    while True:
        guess = input("Guess: ").strip()
        guess = guess.lower()
        if not word_tools.is_valid_guess(guess):
            print("Type one letter.")
        elif guess in guessed:
            print("Already guessed.")
        else:
            return guess


def play_round(word):
    """Play one word and return the points."""
    guessed = []
    lives = 3
    while lives > 0 and not word_tools.is_solved(word, guessed):
        print(word_tools.mask(word, guessed) + "  Lives: " + str(lives))
        guess = get_guess(guessed)
        guessed.append(guess)
        if guess in word:
            print("Yes!")
        else:
            print(f"No {guess}.")
            lives = lives - 1
    if lives > 0:
        points = word_tools.score(word, lives)
        print("You got", word, "for", points, "points.")
    else:
        points = 0
        print("Out of lives. It was " + word + ".")
    return points


loaded = False
while not loaded:
    file_name = input("Word file: ")
    try:
        words = word_tools.load_words(file_name)
        loaded = True
    except FileNotFoundError:
        print("Cannot open " + file_name + ".")

total = 0
rounds = 0
again = "y"
while again == "y" or again == "yes":
    secret = choose_word(words)
    total = total + play_round(secret)
    rounds += 1
    again = input("Again? (y/n): ").strip().lower()
print("Rounds: " + str(rounds) + ", total score: " + str(total))
