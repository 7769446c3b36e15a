while True:
    try:
        x, y = map(int, input("Fraction: ").split("/"))
    except ValueError:
        continue
    if 0 <= x <= y and y > 0:
        break
percent = round(100 * x / y)
if percent <= 1:
    print("E")
elif percent >= 99:
    print("F")
else:
    print(f"{percent}%")
