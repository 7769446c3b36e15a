import re
import sys


def main():
    print(parse(input("HTML: ")))


def parse(s):
    ids = re.findall(r'<iframe .*?youtube\.com/embed/([a-zA-Z0-9_-]+)".*?</iframe>', s)
    if len(ids) == 0:
        return None
    return "https://youtu.be/{}".format(ids[0])


if __name__ == "__main__":
    main()
