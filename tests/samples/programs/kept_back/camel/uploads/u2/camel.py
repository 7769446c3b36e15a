def main():
    r = ""
    for c in input("camelCase: "):
        if c.isupper:
            r = r + "_"
        r = r + c.lower()
    print(r)
main()
