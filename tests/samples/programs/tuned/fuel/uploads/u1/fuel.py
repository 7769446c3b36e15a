while True:
    try:
        x, y = input("Fraction: ").split("/")
        p = round(int(x) / int(y) * 100)
    except (ValueError, ZeroDivisionError):
        continue
    if p <= 100:
        break
if p <= 1:
    print("E")
elif p >= 99:
    print("F")
else:
    print(p, "%")
