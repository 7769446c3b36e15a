from datetime import date
import sys

def main():
    try:
        y, m, d = input("When were you born? ").split("-")
        birthday = date(int(y), int(m), int(d))
    except ValueError:
        sys.exit("Invalid date")
    print(minutes(birthday), "minutes")

def minutes(birthday):
    return (date.today() - birthday).days * 1440


if __name__ == "__main__":
    main()
