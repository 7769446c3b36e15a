reply = input("What is the answer? ").lower()
if reply in ("42", "forty-two", "forty two"):
    print("Yes")
else:
    print("No")
