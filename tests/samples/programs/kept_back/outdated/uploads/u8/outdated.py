months = ["January", "February", "March", "April", "May", "June", "July",
          "August", "September", "October", "November", "December"]

def parse(s):
    if "," in s:
        m, d, y = s.replace(",", "").split()
        m = months.index(m.title()) + 1
    else:
        m, d, y = s.split("/")
    m, d, y = int(m), int(d), int(y)
    if not (1 <= m <= 12 and 1 <= d <= 31):
        raise ValueError
    return f"{y:04d}-{m:02d}-{d:02d}"

while True:
    try:
        print(parse(input("Date: ")))
        break
    except ValueError:
        print("That is not a date, try again.")
