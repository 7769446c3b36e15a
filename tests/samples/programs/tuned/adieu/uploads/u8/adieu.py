names = []
while True:
    try:
        name = input("Name: ")
        names.append(name)
    except EOFError:
        print()
        break

start = "Adieu, adieu to "
if len(names) < 3:
    print(start + " and ".join(names))
else:
    last = names.pop()
    print(start + ", ".join(names) + ", and " + last)
