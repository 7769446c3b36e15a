from random import randint

def main():
    level = get_level()
    problems = [(generate_integer(level), generate_integer(level)) for _ in range(10)]
    print(sum(ask(x, y) for x, y in problems))

def ask(x, y):
    for _ in range(3):
        try:
            if int(input(f"{x} + {y} = ")) == x + y:
                return 1
        except ValueError:
            pass
        print("EEE")
    print(f"{x} + {y} = {x + y}")
    return 0

def get_level():
    while True:
        try:
            level = int(input("Level: "))
        except ValueError:
            continue
        if level in (1, 2, 3):
            return level


def generate_integer(level):
    if level not in (1, 2, 3):
        raise ValueError("bad level")
    return randint([0, 10, 100][level - 1], 10 ** level - 1)

if __name__ == "__main__":
    main()
