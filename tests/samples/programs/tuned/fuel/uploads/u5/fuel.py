while True:
    text = input("Fraction: ")
    try:
        x, y = text.split("/")
        p = round(int(x) / int(y) * 100)
        if p > 100:
            continue
        if p <= 1:
            print("E")
        elif p >= 99:
            print("F")
        else:
            print(f"{p}%")
        exit()
    except:
        pass
