def energy(mass):
    return mass * 300_000_000 ** 2

def main():
    kg = int(input("Mass in kilograms: "))
    print(f"{energy(kg):,}")

if __name__ == "__main__":
    main()
