def shorten(word):
    new = ""
    for c in word:
        if c.lower() not in "aeiou":
            new += c
        return new

print("Output:", shorten(input("Input: ")))
