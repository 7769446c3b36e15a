mass = int(input("mass? "))
light = 30000000
print(f"E: {mass * light ** 2}")
