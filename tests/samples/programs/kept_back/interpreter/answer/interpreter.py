import operator

OPS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
x, op, z = input("Expression: ").split()
print(f"{OPS[op](int(x), int(z)):.1f}")
