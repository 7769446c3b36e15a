from catalogue import Library


def open_library():
    library = Library()
    loaded = False
    while not loaded:
        file_name = input("Book file: ")
        try:
            count = library.load(file_name)
            loaded = True
        except FileNotFoundError:
            print("Cannot open " + file_name + ".")
    print("Loaded", count, "copies.")
    return library


def get_choice():
    choice = input("(s)earch, (b)orrow, (r)eturn, (q)uit: ")
    return choice.strip().lower()


def get_days():
    while True:
        answer = input("Days kept: ")
        if answer.isdigit():
            days = int(answer)
            if days >= 1 and days <= 365:
                return days
        print("Enter a whole number from 1 to 365.")


def show_matches(library):
    text = input("Search for: ")
    matches = library.search(text)
    if len(matches) == 0:
        print("No matches.")
    number = 1
    for book in matches:
        print(str(number) + ". " + str(book))
        number += 1


def main():
    library = open_library()
    loans = 0
    total_fines = 0
    choice = get_choice()
    while choice != "q":
        if choice == "s":
            show_matches(library)
        elif choice == "b":
            title = input("Title: ")
            if library.borrow(title):
                print("Borrowed.")
                loans += 1
            else:
                print("Not available.")
        elif choice == "r":
            title = input("Title: ")
            days = get_days()
            try:
                fine = library.give_back(title, days)
                total_fines += fine
                print(f"Fine: ${fine:.2f}")
            except ValueError:
                print("That book is not on loan.")
        else:
            print("Unknown choice.")
        choice = get_choice()
    print(f"Loans: {loans}, fines: ${total_fines:.2f}")


if __name__ == "__main__":
    main()
