import re

def shorten(w):
    return re.sub("[aeiou]", "", w, flags=re.I)

def main():
    print(f"Short version -> {shorten(input('Your text: '))}")

if __name__ == "__main__":
    main()
