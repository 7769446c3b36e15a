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

count = 0
for line in lines:
    if line.isspace() or line.lstrip().startswith("#"):
        continue
    count += 1
print(f"Lines of code: {count}")
