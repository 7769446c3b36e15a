import sys

if len(sys.argv) < 2:
    sys.exit("Too few arguments")
elif len(sys.argv) > 2:
    sys.exit("Too many arguments")
elif not sys.argv[1].endswith(".py"):
    sys.exit("Not a .py file")

try:
    with open(sys.argv[1]) as file:
        lines = file.readlines()
except FileNotFoundError:
    sys.exit("File not found")

blank = 0
comments = 0
for l in lines:
    if l.strip() == "":
        blank += 1
    elif l.strip().startswith("#"):
        comments += 1
print(len(lines) - blank - comments)
