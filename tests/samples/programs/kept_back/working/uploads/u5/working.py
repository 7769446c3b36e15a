import re
import sys


def main():
    try:
        print(convert(input("Hours: ")))
    except ValueError:
        sys.exit("Invalid hours")


def convert(s):
    t = r"(1[0-2]|0?[1-9])(?::([0-5][0-9]))? (AM|PM)"
    m = re.fullmatch(t + " to " + t, s)
    if not m:
        raise ValueError
    return to24(m[1], m[2], m[3]) + " to " + to24(m[4], m[5], m[6])


def to24(h, m, half):
    h = int(h) % 12
    if half == "PM":
        h += 12
    return f"{h:02}:{m or '00'}"


if __name__ == "__main__":
    main()
