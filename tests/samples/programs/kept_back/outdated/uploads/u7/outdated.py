from datetime import datetime

def main():
    while True:
        s = input("When (month/day/year)? ").strip()
        for f in ["%m/%d/%Y", "%B %d, %Y"]:
            try:
                print(datetime.strptime(s, f).date().isoformat())
                return
            except ValueError:
                continue

main()
