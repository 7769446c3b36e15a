vowels = ["a", "e", "i", "o", "u", "y"]
text = input("Text: ")
for l in text:
    if l.lower() not in vowels:
        print(l, end="")
print()
