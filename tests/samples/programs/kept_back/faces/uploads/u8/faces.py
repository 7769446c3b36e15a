import sys

def convert(t):
    t = "🙂".join(t.split(":)"))
    return "🙁".join(t.split(":("))

def main():
    print(convert(sys.stdin.readline().rstrip()))
    print()

main()
