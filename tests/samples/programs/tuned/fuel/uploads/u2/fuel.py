def ask():
    text = input("Fuel: ")
    try:
        x, y = text.split("/")
        level = int(x) / int(y)
    except:
        return ask()
    if level > 1 or level < 0:
        return ask()
    return round(level * 100)

n = ask()
if n < 2:
    print("E")
elif n > 98:
    print("F")
else:
    print(n, "%", sep="")
