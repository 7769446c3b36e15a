words = input("> ").lower().split()
print("".join(words))
