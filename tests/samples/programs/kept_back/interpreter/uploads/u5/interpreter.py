a, s, b = input(">>> ").split()
a, b = int(a), int(b)
if s == "+": ans = a + b
if s == "-": ans = a - b
if s == "*": ans = a * b
if s == "/": ans = a / b
print("= " + "{:.1f}".format(ans))
print()
