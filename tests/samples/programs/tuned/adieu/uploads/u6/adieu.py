names = []
while True:
    try:
        names.append(input("Name: "))
    except KeyboardInterrupt:
        break
if len(names) < 3:
    print("Adieu, adieu, to", " and ".join(names))
else:
    print("Adieu, adieu, to", ", ".join(names[:-1]) + ", and", names[-1])
