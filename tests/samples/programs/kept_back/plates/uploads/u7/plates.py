def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    if not s[0].isalpha() or not s[1].isalpha():
        return False
    if len(s) < 2 or len(s) > 6 or not s.isalnum():
        return False
    for i in range(2, len(s)):
        if s[i].isdigit():
            return s[i] != "0" and s[i:].isdigit()
    return True


main()
