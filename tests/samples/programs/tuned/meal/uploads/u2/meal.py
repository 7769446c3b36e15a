MEALS = {"breakfast": 7, "lunch": 12, "dinner": 18}

def main():
    now = convert(input("time> "))
    for name in MEALS:
        if MEALS[name] <= now <= MEALS[name] + 1:
            print(name, "time")

def convert(time):
    h, m = time.split(":")
    return (int(h) * 60 + int(m)) / 60


if __name__ == "__main__":
    main()
