from catalogue import Library


def main():
    library = Library()
    while True:
        name = input("Book file: ")
        try:
            print(f"Loaded {library.load(name)} copies.")
            break
        except OSError:
            print(f"Cannot open {name}.")
    lent, fines = 0, 0
    while (choice := input("(s)earch, (b)orrow, (r)eturn, (q)uit: ").strip().lower()) != "q":
        if choice == "s":
            found = library.search(input("Search for: "))
            print("\n".join(f"{n}. {book}" for n, book in enumerate(found, 1)) or "No matches.")
        elif choice == "b":
            worked = library.borrow(input("Title: "))
            lent += worked
            print("Borrowed." if worked else "Not available.")
        elif choice == "r":
            title = input("Title: ")
            while not (days := input("Days kept: ")).isdigit() or not 1 <= int(days) <= 365:
                print("Enter a whole number from 1 to 365.")
            try:
                fine = library.give_back(title, int(days))
            except ValueError:
                print("That book is not on loan.")
            else:
                fines += fine
                print(f"Fine: ${fine:.2f}")
        else:
            print("Unknown choice.")
    print(f"Loans: {lent}, fines: ${fines:.2f}")


if __name__ == "__main__":
    main()
