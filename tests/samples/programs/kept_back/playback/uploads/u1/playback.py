text = input("Enter text: ")
slow = text.replace(" ", "..")
print(slow)
