s = input("Variable: ")
for c in s:
    if c.isupper():
        print("_" + c.lower(), end="")
    else:
        print(c, end="")
print()
