import sys
from random import choice


def ask(prompt):
    while True:
        try:
            n = int(input(prompt))
            if n > 0:
                return n
        except ValueError:
            pass


def main():
    n = ask("Level: ")
    target = choice(range(1, n + 1))
    while True:
        guess = ask("Guess: ")
        if guess == target:
            print("Just right!")
            sys.exit()
        elif guess > target:
            print("Too large!")
        else:
            print("Too small!")

main()
