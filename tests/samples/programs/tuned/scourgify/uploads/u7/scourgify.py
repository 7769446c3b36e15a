import csv
from sys import argv, exit

def load(path):
    try:
        with open(path) as f:
            return list(csv.reader(f))[1:]
    except FileNotFoundError:
        exit("Could not find " + path)

def main():
    if len(argv) != 3:
        exit("Two files please")
    rows = load(argv[1])
    with open(argv[2], "w") as f:
        print("first,last,house", file=f)
        for name, house in rows:
            last, first = name.split(", ")
            print(first, last, house, sep=",", file=f)


if __name__ == "__main__":
    main()
