def main():
    print(convert(input("Hours: ")))


def convert(s):
    start, end = s.split(" to ")
    out = []
    for t in (start, end):
        clock, half = t.split(" ")
        if ":" not in clock:
            clock += ":00"
        h, m = clock.split(":")
        if half not in ("AM", "PM") or len(m) != 2 or not 0 <= int(m) < 60 or not 1 <= int(h) <= 12:
            raise ValueError()
        out.append("%02d:%s" % (int(h) % 12 + (12 if half == "PM" else 0), m))
    return " to ".join(out)


if __name__ == "__main__":
    main()
