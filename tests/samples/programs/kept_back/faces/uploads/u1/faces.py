def main():
    text = input("Type here: ")
    print(convert(text))

def convert(text):
    text.replace(":)", "🙂").replace(":(", "🙁")

main()
