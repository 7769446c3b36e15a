months = ["January", "February", "March", "April", "May", "June", "July",
          "August", "September", "October", "November", "December"]

while True:
    s = input("Date: ").strip()
    try:
        if "/" in s:
            m, d, y = s.split("/")
        else:
            m, d, y = s.replace(",", "").split()
            m = months.index(m) + 1
        if 1 <= int(m) <= 12 and 1 <= int(d) <= 31:
            break
    except ValueError:
        continue
print(f"{y}-{int(m):02}-{int(d):02}")
