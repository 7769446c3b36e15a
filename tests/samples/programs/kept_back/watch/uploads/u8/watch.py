import re


def main():
    print(parse(input("HTML: ")))


def parse(s):
    m = re.search(r'<iframe.*src="https?://(?:www\.)?youtube\.com/embed/(\w+)"', s)
    if m:
        print("https://youtu.be/" + m.group(1))


if __name__ == "__main__":
    main()
