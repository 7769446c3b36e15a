import random


def ask(prompt):
    while True:
        try:
            n = int(input(prompt))
            if n > 0:
                return n
        except ValueError:
            pass


level = ask("Level: ")
num = random.randint(1, level)
while True:
    guess = ask("Guess: ")
    if guess > level:
        continue
    if guess > num:
        print("Too large!")
    elif guess < num:
        print("Too small!")
    else:
        print("Just right!")
        break
