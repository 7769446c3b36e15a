def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    if not (2 <= len(s) <= 6 and s.isalnum() and s[:2].isalpha()):
        return False
    for i, c in enumerate(s):
        if c.isdigit():
            if c == 0:
                return False
            return s[i:].isdigit()
    return True


main()
