r = input("Question of life: ").strip().lower()
if r in ["42", "forty-two", "forty two"]:
    print("Yes, that is correct!")
else:
    print("No")
