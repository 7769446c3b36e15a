s = input()
s.replace(" ", "...")
print(s)
