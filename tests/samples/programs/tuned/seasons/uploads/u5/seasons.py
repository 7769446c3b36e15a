import sys
from datetime import date

def main():
    try:
        born = date.fromisoformat(input("Date of Birth: "))
    except ValueError:
        sys.exit("Invalid date")
    days = (date.today().year - born.year) * 365
    print(f"{days * 24 * 60} minutes")


if __name__ == "__main__":
    main()
