from datetime import date

def main():
    born = date.fromisoformat(input("Birth date: "))
    age = date.today() - born
    print(age.days * 1440, "minutes")


if __name__ == "__main__":
    main()
