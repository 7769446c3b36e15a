def main():
    while True:
        try:
            a, b = input("Tank: ").split("/")
            p = round(int(a) / int(b) * 100)
        except ValueError:
            continue
        if p > 100:
            continue
        print("E" if p <= 1 else "F" if p >= 99 else f"{p}%")
        return
main()
