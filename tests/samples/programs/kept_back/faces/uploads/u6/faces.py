def convert(s):
    s = s.replace(":)", "😊")
    s = s.replace(":(", "🙁")
    return s

def main():
    print(convert(input()))
main()
