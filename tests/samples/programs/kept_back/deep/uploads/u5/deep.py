import sys

good = ["42", "forty two", "forty-two"]
guess = input("Meaning of life? Yes or no, do you know it? ")
for g in good:
    if guess.strip().lower() == g:
        print("Yes")
        sys.exit()
print("No")
