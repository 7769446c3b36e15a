"""python tidy.py BEFORE AFTER: split each "Last, First" of a class list into two columns."""

import csv
import sys

if len(sys.argv) != 3:
    sys.exit("Give the file to read, and the file to write.")
try:
    with open(sys.argv[1], newline="") as before:
        rows = list(csv.DictReader(before))
except FileNotFoundError:
    sys.exit(f"There is no {sys.argv[1]}.")
with open(sys.argv[2], "w", newline="") as after:
    writer = csv.writer(after)
    writer.writerow(["first", "last", "group"])
    for row in rows:
        last, first = row["name"].split(",")
        writer.writerow([first.strip(), last.strip(), row["group"]])
