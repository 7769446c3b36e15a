import sys
from datetime import date


def main():
    try:
        born = date.fromisoformat(input("Date of birth: "))
    except ValueError:
        sys.exit("That is not a date")
    print(f"{(date.today() - born).days * 24 * 60} minutes")


if __name__ == "__main__":
    main()
