months = ["January", "February", "March", "April", "May", "June", "July",
          "August", "September", "October", "November", "December"]

while True:
    s = input("Date: ").strip()
    try:
        if "," in s:
            m, d, y = s.replace(",", "").split()
            m = months.index(m)
        else:
            m, d, y = s.split("/")
        if int(m) <= 12 and int(d) <= 31:
            print(f"{y}-{int(m):02}-{int(d):02}")
            break
    except ValueError:
        pass
