import sys
import csv


def main():
    if len(sys.argv) != 3:
        print("Usage: tidy.py BEFORE AFTER")
        sys.exit(2)
    try:
        file = open(sys.argv[1])
    except OSError:
        sys.exit("Could not read it")
    lines = ["first,last,group"]
    for name, group in list(csv.reader(file))[1:]:
        last, first = name.split(",")
        lines.append(f"{first},{last},{group}")
    with open(sys.argv[2], "w") as out:
        out.write("\n".join(lines))


main()
