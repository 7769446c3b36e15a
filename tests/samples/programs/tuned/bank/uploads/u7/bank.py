def main():
    s = input("Greeting: ").strip().lower()
    if s.startswith("hello"):
        print("$0")
    elif "h" in s:
        print("$20")
    else:
        print("$100")
main()
