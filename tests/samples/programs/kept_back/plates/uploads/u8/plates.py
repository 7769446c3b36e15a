def main():
    p = input("Which plate do you want? ")
    print("valid" if is_valid(p) else "invalid")

def is_valid(s):
    letters = s.rstrip("0123456789")
    nums = s[len(letters):]
    return len(s) <= 6 and len(letters) >= 2 and letters.isalpha() and not nums.startswith("0")

main()
