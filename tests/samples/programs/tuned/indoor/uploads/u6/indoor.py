# indoor voice
text = input("What do you want to say? ")
new = ""
for letter in text:
    new = new + letter.lower()
print()
print(new)
