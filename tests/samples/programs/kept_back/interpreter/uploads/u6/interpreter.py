x, y, z = input("Sum: ").split(" ")
if y == "+":
    n = x + z
elif y == "-":
    n = x - z
elif y == "*":
    n = x * z
else:
    n = x / z
print(float(n))
