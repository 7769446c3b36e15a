from word_tools import is_solved, is_valid_guess, load_words, mask, score


def ask(prompt):
    return input(prompt).strip().lower()


def play(words):
    while not ((text := ask(f"Word number (1-{len(words)}): ")).isdigit() and 0 < int(text) <= len(words)):
        print("That is not a word number.")
    word, guessed, lives = words[int(text) - 1], set(), 3
    while lives:
        print(f"{mask(word, guessed)}  Lives: {lives}")
        while not is_valid_guess(letter := ask("Guess: ")) or letter in guessed:
            print("Already guessed." if letter in guessed else "Type one letter.")
        guessed.add(letter)
        print("Yes!" if letter in word else f"No {letter}.")
        lives -= letter not in word
        if is_solved(word, guessed):
            print(f"You got {word} for {score(word, lives)} points.")
            return score(word, lives)
    print(f"Out of lives. It was {word}.")
    return 0


def main():
    while True:
        name = input("Word file: ")
        try:
            words = load_words(name)
            break
        except OSError:
            print(f"Cannot open {name}.")
    scores = [play(words)]
    while ask("Again? (y/n): ") in ("y", "yes"):
        scores.append(play(words))
    print(f"Rounds: {len(scores)}, total score: {sum(scores)}")


if __name__ == "__main__":
    main()
