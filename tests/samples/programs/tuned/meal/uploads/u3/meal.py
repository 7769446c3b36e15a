from datetime import datetime

def main():
    t = convert(input("Enter a time: "))
    meal = ""
    if 7 <= t <= 8:
        meal = "breakfast time"
    elif 12 <= t <= 13:
        meal = "lunch time"
    elif 18 <= t <= 19:
        meal = "dinner time"
    print(meal)

def convert(time):
    d = datetime.strptime(time, "%H:%M")
    return d.hour + d.minute / 60


if __name__ == "__main__":
    main()
