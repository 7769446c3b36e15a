ans = input("Deep Thought asks: ").upper().strip().replace("-", " ")
print()
if ans in ["42", "FORTY TWO"]:
    print("YES")
else:
    print("NO")
