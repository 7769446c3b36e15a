import re
import sys


def main():
    print(convert(input("Hours: ")))


def convert(s):
    t = r"(1[0-2]|0?[1-9])(?::([0-5][0-9]))? (AM|PM)"
    m = re.fullmatch(t + " to " + t, s)
    if not m:
        raise ValueError
    return to24(m[1], m[2], m[3]) + " to " + to24(m[4], m[5], m[6])


def to24(h, m, half):
    h = int(h)
    if m == None:
        m = "00"
    if half == "PM" and h != 12:
        h = h + 12
    elif half == "AM" and h == 12:
        h = 0
    return f"{h:02d}:{m}"


if __name__ == "__main__":
    main()
