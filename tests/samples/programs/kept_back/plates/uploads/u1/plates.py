def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    if len(s) not in range(2, 6):
        return False
    if not (s.isalnum() and s[:2].isalpha()):
        return False
    for i, c in enumerate(s):
        if c.isdigit():
            return c != "0" and s[i:].isdigit()
    return True


main()
