print(input().replace(" ", "..."))
