from random import randint


def ask(prompt):
    while True:
        try:
            n = int(input(prompt))
            if n > 0:
                return n
        except ValueError:
            pass


answer = randint(1, ask("Level? "))
guess = ask("Guess? ")
while guess != answer:
    if guess < answer:
        print("Too Small!")
    else:
        print("Too Large!")
    guess = ask("Guess? ")
print("Just Right!")
