import csv
import sys

if len(sys.argv) != 3:
    sys.exit("Give an input file and an output file")
try:
    with open(sys.argv[1], newline="") as source:
        rows = list(csv.DictReader(source))
except FileNotFoundError:
    sys.exit(f"Cannot open {sys.argv[1]}")
with open(sys.argv[2], "w", newline="") as target:
    writer = csv.writer(target)
    writer.writerow(["first", "last", "house"])
    for row in rows:
        last, first = row["name"].split(", ")
        writer.writerow([first, last, row["house"]])
