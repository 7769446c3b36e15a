while True:
    try:
        x, y = input("Fraction: ").split("/")
        p = int(int(x) / int(y) * 100)
        if p <= 100:
            break
    except (ValueError, ZeroDivisionError):
        pass
if p <= 1:
    print("E")
elif p >= 99:
    print("F")
else:
    print(f"{p}%")
