import re


def main():
    print(parse(input("HTML: ")))


def parse(s):
    m = re.search(r'<iframe.*src="https?://(?:www\.)?youtube\.com/embed/(\w+)"', s)
    code = m.group(1)
    return "https://youtu.be/" + code


if __name__ == "__main__":
    main()
