mass = int(input("m: "))
print(mass * 300000000 ** 2)
