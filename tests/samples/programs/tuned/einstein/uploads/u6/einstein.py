c = 300000000
m = int(input("m: "))
print("E:", m * c * c)
