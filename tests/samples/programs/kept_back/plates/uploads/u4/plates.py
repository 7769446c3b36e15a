def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    if not (2 <= len(s) <= 6 and s.isalnum() and s[:2].isalpha()):
        return False
    for c in s:
        if c.isdigit():
            return c != "0" and s[-1].isdigit()
    return True


main()
