s = input("Input: ")
o = ""
for c in s:
    if c not in "aeiou":
        o += c
print("Output:", o)
