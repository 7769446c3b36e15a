import sys, os
if len(sys.argv) != 2 or sys.argv[1][-3:] != ".py":
    print("Usage: python lines.py file.py")
    sys.exit(1)
if not os.path.exists(sys.argv[1]):
    print("Can't find it")
    sys.exit(1)
n = 0
for line in open(sys.argv[1]):
    if line.strip() != "" and line.strip()[0] != "#":
        n += 1
print(n)
