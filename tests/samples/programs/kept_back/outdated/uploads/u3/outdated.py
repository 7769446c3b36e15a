months = ["January", "February", "March", "April", "May", "June", "July",
          "August", "September", "October", "November", "December"]

def main():
    while True:
        s = input("Your date: ").strip()
        try:
            if "," in s:
                m, d, y = s.replace(",", "").split()
                m = months.index(m) + 1
            else:
                m, d, y = s.split("/")
            if 1 <= int(m) <= 12 and 1 <= int(d) <= 31:
                print(y, m, d, sep="-")
                return
        except ValueError:
            pass
main()
