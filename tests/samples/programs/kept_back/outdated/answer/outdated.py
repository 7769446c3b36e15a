import re

months = ["January", "February", "March", "April", "May", "June", "July",
          "August", "September", "October", "November", "December"]

while True:
    text = input("Date: ").strip()
    if found := re.fullmatch(r"(\d+)/(\d+)/(\d+)", text):
        month = int(found[1])
    elif (found := re.fullmatch(r"(\w+) (\d+), (\d+)", text)) and found[1] in months:
        month = months.index(found[1]) + 1
    else:
        continue
    day, year = int(found[2]), int(found[3])
    if 1 <= month <= 12 and 1 <= day <= 31:
        break
print(f"{year:04}-{month:02}-{day:02}")
