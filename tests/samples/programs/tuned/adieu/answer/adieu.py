names = []
while True:
    try:
        names.append(input("Name: "))
    except EOFError:
        print()
        break
if len(names) <= 2:
    joined = " and ".join(names)
else:
    joined = ", ".join(names[:-1]) + ", and " + names[-1]
print(f"Adieu, adieu, to {joined}")
