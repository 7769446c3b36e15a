import random


def ask(prompt):
    while True:
        try:
            n = int(input(prompt))
            if n > 0:
                return n
        except ValueError:
            pass


def main():
    secret = random.randint(1, ask("Level: "))
    while True:
        guess = ask("Guess: ")
        if guess < secret:
            print("Too small!")
        elif guess > secret:
            print("Too large!")
        else:
            print("Just right!")
            break


if __name__ == "__main__":
    main()
