def main():
    n = input("Your answer: ").strip().lower()
    if n == 42:
        print("Yes")
    elif n == "forty-two" or n == "forty two":
        print("Yes")
    else:
        print("No")
main()
