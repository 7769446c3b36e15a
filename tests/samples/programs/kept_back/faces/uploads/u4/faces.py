FACES = {":)": "🙂", ":(": "🙁"}

def convert(s):
    for k in FACES:
        s = s.replace(k, FACES[k])
    return s

def main():
    print(convert(input("How do you feel? ")))

if __name__ == "__main__":
    main()
