def main():
    msg = input()
    print(convert(msg))
def convert(msg):
    msg = msg.replace(":)", "\U0001F642")
    msg = msg.replace(":(", "\U0001F641")
    return msg
main()
