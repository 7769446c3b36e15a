s = input("camelCase: ")
new = ""
for c in s:
    if c.isupper():
        new += "_" + c
    else:
        new += c
print("snake_case: " + new)
