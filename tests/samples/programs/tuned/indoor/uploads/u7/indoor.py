def quiet(words):
    return words.lower()

def main():
    said = input("Say something LOUD: ")
    print(quiet(said))

main()
