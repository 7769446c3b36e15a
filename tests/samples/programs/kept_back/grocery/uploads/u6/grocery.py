g = {}
while True:
    try:
        i = input().upper()
        g[i] = g.get(i, 0) + 1
    except EOFError:
        break
for i in g:
    print(g[i], i)
