x, y, z = input("Math: ").split(" ")
x = float(x)
z = float(z)
if y == "+":
    r = x + z
elif y == "-":
    r = x - z
elif y == "*":
    r = x * z
else:
    r = x / z
print("The answer is", round(r, 1))
