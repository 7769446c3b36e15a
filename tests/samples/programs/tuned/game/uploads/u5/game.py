from random import randint


def ask(prompt):
    while True:
        try:
            n = int(input(prompt))
            if n > 0:
                return n
        except ValueError:
            pass


secret = randint(1, ask("Level: "))
while True:
    guess = int(input("Guess: "))
    if guess < 1:
        continue
    if guess == secret:
        print("Just right!")
        break
    print("Too small!" if guess < secret else "Too large!")
