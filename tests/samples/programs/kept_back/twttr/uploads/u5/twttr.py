s = input("Input: ")
print("Output: ", end="")
for c in s:
    if c.upper() in ["A", "E", "I", "O", "U"]:
        continue
    print(c, end="")
print()
