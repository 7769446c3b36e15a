def main():
    x = input("What is the Answer to the Great Question of Life, the Universe, and Everything? ")
    match x.strip().casefold():
        case "42" | "forty-two" | "forty two":
            print("Yes")
        case _:
            print("No")

main()
