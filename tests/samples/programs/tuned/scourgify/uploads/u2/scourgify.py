import sys
if len(sys.argv) != 3:
    print("usage: scourgify.py in.csv out.csv")
    sys.exit(1)
try:
    lines = open(sys.argv[1]).read().splitlines()
except OSError:
    print("no such file")
    sys.exit(1)
out = open(sys.argv[2], "w")
out.write("first,last,house\n")
for line in lines[1:]:
    last, first, house = line.replace('"', "").split(",")
    out.write(first.strip() + "," + last + "," + house + "\n")
out.close()
