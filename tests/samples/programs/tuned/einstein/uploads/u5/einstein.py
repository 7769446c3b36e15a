c = 3e8
mass = int(input("m: "))
print(mass * c ** 2)
