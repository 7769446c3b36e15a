names = []
while True:
    try:
        name = input("Name: ")
        names.append(name)
    except EOFError:
        print()
        break

if len(names) > 1:
    text = ", ".join(names[:-1]) + ", and " + names[-1]
else:
    text = " and ".join(names)
print("Adieu, adieu, to", text)
