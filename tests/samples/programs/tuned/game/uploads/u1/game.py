import random
level = ""
while not level.isdigit() or int(level) < 1:
    level = input("Pick a level: ")
number = random.randrange(1, int(level) + 1)
while True:
    g = input("Your guess: ")
    if not g.isdigit() or int(g) == 0:
        continue
    if int(g) == number:
        print("Just right!")
        break
    print("Too small!" if int(g) < number else "Too large!")
