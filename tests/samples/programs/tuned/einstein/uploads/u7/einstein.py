m = int(input("m: "))
c = 300000000
print(m * (c ^ 2))
