def main():
    t = convert(input("Time: "))
    for start, meal in [(7, "breakfast"), (12, "lunch"), (18, "dinner")]:
        if start <= t <= start + 1:
            print(meal)

def convert(time):
    h, m = time.split(":")
    return int(h) + int(m) / 60


if __name__ == "__main__":
    main()
