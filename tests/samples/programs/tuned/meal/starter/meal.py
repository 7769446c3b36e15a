def main():
    ...


def convert(time):
    ...


if __name__ == "__main__":
    main()
