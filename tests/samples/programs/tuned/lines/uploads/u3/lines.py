import sys

def stop(message):
    print(message)
    sys.exit()

if len(sys.argv) != 2:
    stop("Wrong number of arguments")
if not sys.argv[1].endswith(".py"):
    stop("Not python")
try:
    f = open(sys.argv[1])
except FileNotFoundError:
    stop("Missing file")
print(len([l for l in f if l.strip() and l.strip()[0] != "#"]))
