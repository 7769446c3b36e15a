def main():
    t = convert(input("What's the time now? ").strip())
    if t >= 7 and t <= 8:
        print("breakfast time")
    if t >= 12 and t <= 13:
        print("lunch time")
    if t >= 18 and t <= 19:
        print("dinner time")

def convert(time):
    parts = time.split(":")
    return float(parts[0]) + float(parts[1]) / 60


if __name__ == "__main__":
    main()
