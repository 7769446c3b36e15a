import random


def main():
    level = get_level()
    score = 0
    for _ in range(10):
        x = generate_integer(level)
        y = generate_integer(level)
        for attempt in range(3):
            try:
                guess = int(input(f"{x} + {y} = "))
            except ValueError:
                guess = None
            if guess == x + y:
                score += 1
                break
            print("EEE")
        else:
            print(f"{x} + {y} = {x + y}")
    print(f"Score: {score}")


def get_level():
    level = input("Difficulty? ")
    while not level.isdigit() or not 1 <= int(level) <= 3:
        print("Please choose one of the three levels.")
        level = input("Difficulty? ")
    return int(level)


def generate_integer(level):
    if level == 1:
        return random.randint(0, 9)
    if level == 2:
        return random.randint(10, 99)
    if level == 3:
        return random.randint(100, 999)
    raise ValueError


if __name__ == "__main__":
    main()
