import sys
from datetime import datetime

def main():
    try:
        born = datetime.strptime(input("Date of Birth: "), "%Y-%m-%d")
    except ValueError:
        sys.exit("Invalid date")
    gap = datetime.now() - born
    print(int(gap.total_seconds() // 60), "minutes")


if __name__ == "__main__":
    main()
