text = input("Text: ")
print(text.lower)
