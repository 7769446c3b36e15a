w = 3
h = 8
print(w * h)
