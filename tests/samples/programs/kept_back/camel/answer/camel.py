name = input("camelCase: ")
print("snake_case:", "".join("_" + c.lower() if c.isupper() else c for c in name))
