import re
import sys


def main():
    print(convert(input("Hours: ")))


def convert(s):
    ...


if __name__ == "__main__":
    main()
