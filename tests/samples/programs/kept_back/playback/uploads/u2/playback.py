def main():
    x = input("> ").strip().lower()
    print(x.replace(" ", "..."))
main()
