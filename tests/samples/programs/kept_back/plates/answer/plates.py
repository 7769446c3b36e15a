import re


def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    return 2 <= len(s) <= 6 and bool(re.fullmatch(r"[A-Za-z]{2,}([1-9][0-9]*)?", s))


main()
