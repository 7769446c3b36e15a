def main():
    x = input("Greeting:").strip().lower()
    print()
    if x.find("h") == 0:
        if x.find("hello") == 0:
            print("$0")
        else:
            print("$20")
    else:
        print("$100")
main()
