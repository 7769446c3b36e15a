import sys
from datetime import date

def main():
    try:
        born = date.fromisoformat(input("Date of Birth: "))
    except ValueError:
        sys.exit("Invalid date")
    minutes = (date.today() - born).total_seconds() / 60
    print(minutes, "minutes")


if __name__ == "__main__":
    main()
