g = {}
while True:
    try:
        i = input().upper()
        g[i] = g.get(i, 0) + 1
    except KeyboardInterrupt:
        break
for i in sorted(g):
    print(g[i], i)
