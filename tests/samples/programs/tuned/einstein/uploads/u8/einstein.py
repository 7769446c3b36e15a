def main():
    m = int(input("Mass: "))
    e = (m * 300000000) ** 2
    print(e)
main()
