def main():
    lst = {}
    while True:
        try:
            item = input().upper()
        except EOFError:
            break
        if item in lst:
            lst[item] += 1
        else:
            lst[item] = 0
    for item in sorted(lst):
        print(lst[item], item)
main()
