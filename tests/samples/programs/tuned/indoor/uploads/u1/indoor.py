def main():
    s = input("Enter text: ")
    print(s.capitalize())

main()
