import random

def main():
    lv = get_level()
    right = 0
    for n in range(10):
        a = generate_integer(lv)
        b = generate_integer(lv)
        tries = 0
        while tries < 3:
            if input(str(a) + " + " + str(b) + " = ").strip() == str(a + b):
                right += 1
                break
            print("EEE")
            tries += 1
        if tries == 3:
            print(a, "+", b, "=", a + b)
    print("You got", right, "correct")

def get_level():
    while True:
        n = input("Pick a level: ")
        if n in ["1", "2", "3"]:
            return int(n)

def generate_integer(level):
    if level == 1:
        return random.randrange(10)
    if level in (2, 3):
        return random.randrange(10 ** (level - 1), 10 ** level)
    raise ValueError

if __name__ == "__main__":
    main()
