import re


def main():
    print(parse(input("HTML: ")))


def parse(s):
    found = re.search(r'<iframe[^>]*\ssrc="https?://(?:www\.)?youtube\.com/embed/([\w-]+)"', s)
    return f"https://youtu.be/{found[1]}" if found else None


if __name__ == "__main__":
    main()
