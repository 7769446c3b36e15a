words = input("Say something: ").split(" ")
print("...".join(words))
