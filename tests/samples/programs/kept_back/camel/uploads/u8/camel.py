w = input("camelCase: ")
for c in w:
    if c.isupper():
        w = w.replace(c, "_" + c.lower())
        break
print("snake_case:", w)
