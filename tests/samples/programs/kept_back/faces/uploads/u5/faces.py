def convert(a):
    # happy first then sad
    b = a.replace(":)", "🙂")
    c = b.replace(":(", "🙁")
    return c

def main():
    a = input("Input: ")
    print(f"Output: {convert(a)}")

main()
