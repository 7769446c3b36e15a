def main():
    p = get_percent()
    if p >= 99:
        print("F")
    elif p <= 1:
        print("E")
    else:
        print(str(p) + "%")

def get_percent():
    while True:
        try:
            a, b = input("How full is the tank? ").split("/")
            if 0 <= int(a) <= int(b):
                return round(int(a) / int(b) * 100)
        except (ValueError, ZeroDivisionError):
            pass

main()
