reply = input("What is the great answer? ").strip().lower()
print("Yes" if reply in ("42", "forty-two", "forty two") else "No")
