a = input("Greet me: ").strip().lower()
if a == "hello":
    print("$0")
elif a[0] == "h":
    print("$20")
else:
    print("$100")
