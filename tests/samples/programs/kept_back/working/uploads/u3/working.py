import re


def main():
    print(convert(input("Hours: ")))


def convert(s):
    m = re.search(r"^(\d+)(?::(\d\d))? (AM|PM) to (\d+)(?::(\d\d))? (AM|PM)$", s)
    if not m:
        raise ValueError
    if int(m[2] or 0) > 60 or int(m[5] or 0) > 60:
        raise ValueError
    return to24(m[1], m[2], m[3]) + " to " + to24(m[4], m[5], m[6])


def to24(h, m, half):
    h = int(h) % 12
    if half == "PM":
        h += 12
    return f"{h:02}:{m or '00'}"


if __name__ == "__main__":
    main()
