a = input("Answer: ").lower().strip()
if a == "42" or a == "forty-two" or a == "forty two":
    print("yes")
else:
    print("no")
