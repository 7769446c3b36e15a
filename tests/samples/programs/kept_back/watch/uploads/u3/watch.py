import re


def main():
    print(parse(input("HTML: ")))


def parse(s):
    m = re.search(r"https?://(?:www\.)?youtube\.com/embed/(\w+)", s)
    if m:
        return "https://youtu.be/" + m.group(1)


if __name__ == "__main__":
    main()
