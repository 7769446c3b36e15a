def convert(s):
    if ":)" in s:
        s = s.replace(":)", "🙂")
    elif ":(" in s:
        s = s.replace(":(", "🙁")
    return s

def main():
    print(convert(input("Text: ")))

main()
