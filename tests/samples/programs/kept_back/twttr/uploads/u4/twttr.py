msg = input("Message? ")
keep = [x for x in msg if x not in "AEIOUaeiou"]
print("Without vowels:")
print("".join(keep))
