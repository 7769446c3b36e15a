import random

def positive(word):
    while True:
        text = input(word + ": ")
        if text.isdecimal() and int(text) > 0:
            return int(text)
        print("Please type a positive whole number")

def main():
    secret = random.randint(1, positive("Level"))
    while True:
        x = positive("Guess")
        if x == secret:
            print("Just right!")
            return
        print("Too large!" if x > secret else "Too small!")


if __name__ == "__main__":
    main()
