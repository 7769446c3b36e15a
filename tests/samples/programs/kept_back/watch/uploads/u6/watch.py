def main():
    print(parse(input("HTML: ")))


def parse(s):
    if "<iframe" not in s or 'src="' not in s:
        return None
    url = s.split('src="')[1].split('"')[0]
    for start in ["http://", "https://", "http://www.", "https://www."]:
        if url.startswith(start + "youtube.com/embed/"):
            return "https://youtu.be/" + url.split("/")[-1]
    return None


if __name__ == "__main__":
    main()
