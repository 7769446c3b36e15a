from marks import average, read_marks

marks = None
while marks is None:
    name = input("File: ")
    try:
        marks = read_marks(name)
    except OSError:
        print(f"Cannot open {name}.")

task = input("Task (Enter to finish): ")
while task:
    print(f"{task}: {marks.get(task, 'no mark')}")
    task = input("Task (Enter to finish): ")
print(f"Average: {average(list(marks.values())):.1f}")
