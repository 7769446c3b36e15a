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

with open(sys.argv[2], "w", newline="") as f:
    writer = csv.writer(f)
    writer.writerow(["first", "last", "house"])
    for s in students:
        name = s["name"].split(", ")
        writer.writerow([name[1], name[0], s["house"]])
print("Done!")
