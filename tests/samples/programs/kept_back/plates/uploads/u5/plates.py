def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    if len(s) < 2 or len(s) > 6:
        return False
    if not s[:2].isalpha() or not s.isalnum():
        return False
    for i in range(len(s)):
        if s[i].isdigit():
            return s[i] != "0" and s[i:].isdigit()
    return True


main()
