s = input("Input: ").lower()
for v in "aeiou":
    s = s.replace(v, "")
print("Output: " + s)
