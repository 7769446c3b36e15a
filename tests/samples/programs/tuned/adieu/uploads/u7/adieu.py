def main():
    kids = []
    try:
        while True:
            kids.append(input("Who is leaving? "))
    except EOFError:
        print("Adieu, adieu, to " + join(kids))

def join(kids):
    if len(kids) <= 2:
        return " and ".join(kids)
    return ", ".join(kids[:-1]) + ", and " + kids[-1]

main()
