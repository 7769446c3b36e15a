s = input("Greeting: ").strip().lower()
if s.startswith("hello"):
    owed = 0
elif s.startswith("h"):
    owed = 20
else:
    owed = 100
print("$", owed)
