import csv
import sys

if len(sys.argv) < 3:
    sys.exit("Too few arguments")
if len(sys.argv) > 3:
    sys.exit("Too many arguments")

students = []
try:
    with open(sys.argv[1]) as file:
        for row in csv.DictReader(file):
            students.append(row)
except FileNotFoundError:
    sys.exit("File not found")

with open(sys.argv[2], "w", newline="") as file:
    writer = csv.DictWriter(file, fieldnames=["first", "last", "house"])
    writer.writeheader
    for s in students:
        last, first = s["name"].split(", ")
        writer.writerow({"first": first, "last": last, "house": s["house"]})
