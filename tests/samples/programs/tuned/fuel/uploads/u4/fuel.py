done = False
while not done:
    parts = input("X/Y: ").strip().split("/")
    if len(parts) == 2 and parts[0].isdigit() and parts[1].isdigit():
        x = int(parts[0])
        y = int(parts[1])
        done = y != 0 and x <= y
n = round(x / y * 100)
print()
print("E" if n <= 1 else "F" if n >= 99 else f"{n}%")
