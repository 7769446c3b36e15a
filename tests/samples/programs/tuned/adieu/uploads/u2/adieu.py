import sys
names = sys.stdin.read().splitlines()
if len(names) > 2:
    names[-1] = "and " + names[-1]
    print("Adieu, adieu, to", ", ".join(names))
else:
    print("Adieu, adieu, to", " and ".join(names))
