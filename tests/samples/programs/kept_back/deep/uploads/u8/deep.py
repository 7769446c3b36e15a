a = input("Answer? ").strip().lower()
if a == "42" or "forty-two" or "forty two":
    print("Yes")
else:
    print("No")
