import marks


def ask_for_marks():
    name = input("File: ")
    try:
        return marks.read_marks(name)
    except FileNotFoundError:
        print("Cannot open", name + ".")
        return ask_for_marks()


def main():
    book = ask_for_marks()
    while (task := input("Task (Enter to finish): ")) != "":
        if task in book:
            print(task, ":", book[task])
        else:
            print(task + ": no mark")
    print("Average:", round(marks.average(list(book.values())), 1))


main()
