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
    n = random.randint(1, ask("Level: "))
    while True:
        g = ask("Guess: ")
        if g == n:
            print("Just right!")
            break
        elif n < g:
            print("Too small!")
        else:
            print("Too large!")


if __name__ == "__main__":
    main()
