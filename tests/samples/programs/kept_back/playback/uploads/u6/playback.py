def main():
    text = input("Text: ")
    print("Slowed down: " + slow(text))

def slow(t):
    new = ""
    for c in t:
        if c == " ":
            new += "..."
        else:
            new += c
    return new

main()
