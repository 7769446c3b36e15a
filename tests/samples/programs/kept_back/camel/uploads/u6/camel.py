text = input("Name in camel case: ")
for ch in text:
    if ch.isupper():
        print("_", end="")
    print(ch.lower())
