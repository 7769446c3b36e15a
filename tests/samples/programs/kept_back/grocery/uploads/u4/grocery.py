items = []
try:
    while True:
        items.append(input("").upper())
except EOFError:
    print()

for i in sorted(set(items)):
    print(str(items.count(i)) + " " + i)
