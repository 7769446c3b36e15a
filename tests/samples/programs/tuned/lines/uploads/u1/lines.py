from sys import argv, exit

def is_code(line):
    line = line.strip()
    return len(line) > 0 and not line.startswith("#")

def main():
    if len(argv) != 2:
        print("Need one argument")
        exit(1)
    if not argv[1].endswith(".py"):
        print("Need a .py file")
        exit(2)
    try:
        with open(argv[1]) as f:
            print(len([l for l in f if is_code(l)]))
    except OSError:
        print("Could not open file")
        exit(3)


if __name__ == "__main__":
    main()
