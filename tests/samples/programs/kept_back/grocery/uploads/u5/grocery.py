import sys
d = {}
while True:
    try:
        x = input().lower()
        if x in d:
            d[x] += 1
        else:
            d[x] = 1
    except EOFError:
        for k in sorted(d):
            print(d[k], k.upper())
        sys.exit(0)
