a = 2

b = 9
    
c = a + b

print(c)
