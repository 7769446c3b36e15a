from datetime import date
from sys import exit

def main():
    try:
        dob = date.fromisoformat(input("DOB: ").strip())
    except:
        exit("Bad date")
    days = date.today().toordinal() - dob.toordinal()
    print()
    print(f"{days * 24 * 60} minutes")


if __name__ == "__main__":
    main()
