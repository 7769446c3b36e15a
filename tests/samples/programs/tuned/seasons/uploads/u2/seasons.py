import datetime
import sys

def main():
    text = input("Birthday (YYYY-MM-DD): ")
    try:
        born = datetime.datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        print("Wrong format")
        sys.exit(1)
    gap = datetime.date.today() - born
    print(str(int(gap.total_seconds() / 60)) + " minutes")


if __name__ == "__main__":
    main()
