word = input("> ")
for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ":
    word = word.replace(letter, "_" + letter.lower())
print(word, end="")
