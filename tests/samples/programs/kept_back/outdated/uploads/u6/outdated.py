months = ["January", "February", "March", "April", "May", "June", "July",
          "August", "September", "October", "November", "December"]

while True:
    s = input("Enter a date: ").strip()
    try:
        if "/" in s:
            m, d, y = s.split("/")
        else:
            first, y = s.split(", ")
            m, d = first.split(" ")
            m = months.index(m) + 1
        if 0 < int(m) < 13 and 0 < int(d) < 32:
            print(y.zfill(4) + "-" + str(m).zfill(2) + "-" + d.zfill(2))
            break
    except ValueError:
        pass
