import sys
things = sys.stdin.read().upper().splitlines()
for t in sorted(set(things)):
    print(f"{things.count(t)}: {t}")
