print(input("Text: ").lower())
