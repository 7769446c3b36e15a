e = input("Type a sum, like 4 + 5: ")
print("%.1f" % eval(e))
