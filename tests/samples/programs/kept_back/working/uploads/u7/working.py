import re

def main():
    hours = input("When do you work? ")
    print(convert(hours))

def convert(s):
    parts = s.split(" to ")
    if len(parts) != 2:
        raise ValueError("missing to")
    return one(parts[0]) + " to " + one(parts[1])

def one(t):
    m = re.search(r"^(\d\d?)(:\d\d)? (AM|PM)$", t)
    if not m:
        raise ValueError("bad format")
    h = int(m.group(1))
    mins = m.group(2) or ":00"
    if h < 1 or h > 12 or int(mins[1:]) > 59:
        raise ValueError("bad time")
    if h == 12:
        h = 0
    if m.group(3) == "PM":
        h += 12
    return str(h).zfill(2) + mins

if __name__ == "__main__":
    main()
