import sys

if len(sys.argv) != 2:
    sys.exit("Give exactly one file name")
if not sys.argv[1].endswith(".py"):
    sys.exit("That is not a Python file")
try:
    with open(sys.argv[1]) as file:
        stripped = [line.strip() for line in file]
except FileNotFoundError:
    sys.exit("No such file")
print(sum(1 for line in stripped if line and not line.startswith("#")))
