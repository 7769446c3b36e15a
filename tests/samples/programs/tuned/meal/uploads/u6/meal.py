def main():
    x = convert(input("Time: "))
    if 7 <= x <= 8:
        print("Breakfast time")
    elif 12 <= x <= 13:
        print("Lunch time")
    elif 18 <= x <= 19:
        print("Dinner time")

def convert(time):
    h, m = map(int, time.split(":"))
    return h + m / 60


if __name__ == "__main__":
    main()
