people = []
while True:
    try:
        people.append(input())
    except:
        break
out = "Adieu, adieu, to "
for i in range(len(people)):
    if i > 0:
        out += ", " if len(people) > 2 else " "
        if i == len(people) - 1:
            out += "and "
    out += people[i]
print(out)
