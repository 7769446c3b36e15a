months = ["January", "February", "March", "April", "May", "June", "July",
          "August", "September", "October", "November", "December"]

def ask():
    s = input("date> ").strip()
    p = s.split("/")
    w = s.split()
    if len(w) == 3 and w[0] in months and w[1].endswith(","):
        p = [str(months.index(w[0]) + 1), w[1][:-1], w[2]]
    if len(p) == 3 and all(x.isdigit() for x in p):
        m, d, y = map(int, p)
        if m in range(1, 13) and d in range(1, 32):
            return "%04d-%02d-%02d" % (y, m, d)
    return ask()

print(ask())
