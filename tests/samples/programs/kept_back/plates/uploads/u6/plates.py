def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    seen = False
    for c in s:
        if c.isdigit():
            if c == "0" and not seen:
                return False
            seen = True
        elif seen or not c.isalpha():
            return False
    return 2 <= len(s) <= 6 and s[0:2].isalpha()


if __name__ == "__main__":
    main()
