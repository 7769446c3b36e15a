import re


def main():
    print(parse(input("HTML: ")))


def parse(s):
    # first get the src
    src = re.search(r'<iframe.+?src="(.+?)"', s)
    if src:
        new, n = re.subn(r"^https?://(www\.)?youtube\.com/embed", "https://youtu.be", src.group(1))
        if n:
            return new
    return None


if __name__ == "__main__":
    main()
