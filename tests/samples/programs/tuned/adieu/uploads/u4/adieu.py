names = []
while True:
    try:
        name = input("Name: ")
        names.append(name)
    except EOFError:
        print()
        break

if len(names) == 1:
    print("Adieu, adieu, to " + names[0])
else:
    print("Adieu, adieu, to " + ", ".join(names[:-1]) + " and " + names[-1])
