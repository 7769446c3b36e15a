g = input("How were you greeted? ").lower().strip()
if g[:5] == "hello":
    print("$0")
elif g[:1] == "h":
    print("$20")
else:
    print("$100")
