names = []
while True:
    try:
        name = input("Name: ")
        names.append(name)
    except EOFError:
        print()
        break

if len(names) < 3:
    text = " and ".join(names)
else:
    text = ", ".join(names[:-1]) + ", and " + names[-1]
print(f"Adieu, adieu, to {text}.")
