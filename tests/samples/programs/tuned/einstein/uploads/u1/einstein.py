# E = mc^2
mass = input("What is the mass? ")
joules = int(mass) * (3 * 10**8) ** 2
print("That is " + str(joules) + " Joules")
