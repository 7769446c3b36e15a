while True:
    try:
        top, bottom = input("Fraction: ").split("/")
        f = int(top) / int(bottom)
    except (ValueError, ZeroDivisionError):
        print("That is not a valid fraction")
    else:
        if 0 <= f <= 1:
            break
        print("Try again")
if round(f * 100) <= 1:
    print("E")
elif round(f * 100) >= 99:
    print("F")
else:
    print(f"{f:.0%}")
