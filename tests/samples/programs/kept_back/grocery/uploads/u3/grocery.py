def read():
    basket = {}
    while True:
        try:
            thing = input().upper()
        except:
            return basket
        basket[thing] = basket.get(thing, 0) + 1

def main():
    b = read()
    for k in sorted(b.keys()):
        print(b[k], k)
    print()

main()
