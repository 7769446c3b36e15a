e = input("Expression: ")
result = eval(e)
print(f"{result:.2f}")
