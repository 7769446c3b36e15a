t = input("Tweet: ")
for v in "aeiouAEIOU":
    t = t.replace(v, "")
print(t)
