def main():
    plate = input("Plate: ")
    if is_valid(plate):
        print("Valid")
    else:
        print("Invalid")


def is_valid(s):
    if 1 < len(s) < 7 and s.isalnum() and s[:2].isalpha() and numbers_ok(s):
        return True


def numbers_ok(s):
    # the digits must be the tail of the plate
    d = "".join(c for c in s if c.isdigit())
    return d == "" or (s.endswith(d) and d[0] != "0")


main()
