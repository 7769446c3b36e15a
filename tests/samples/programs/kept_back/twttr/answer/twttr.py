text = input("Input: ")
print("Output:", "".join(c for c in text if c.lower() not in "aeiou"))
