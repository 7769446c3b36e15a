import re
import sys
from datetime import date, timedelta

def parse(s):
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", s):
        raise ValueError
    return date(*map(int, s.split("-")))

def main():
    try:
        born = parse(input("Date of Birth: "))
    except ValueError:
        sys.exit("Invalid")
    print("%d minutes" % ((date.today() - born) // timedelta(minutes=1)))


if __name__ == "__main__":
    main()
