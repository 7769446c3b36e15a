print(int(input()) * pow(300000000, 2))
