def value(text):
    text = text.lstrip().casefold()
    if text.startswith("hello"):
        return 0
    if text.startswith("h"):
        return 20
    return 100

def main():
    print(f"${value(input('Greeting: '))}")

if __name__ == "__main__":
    main()
