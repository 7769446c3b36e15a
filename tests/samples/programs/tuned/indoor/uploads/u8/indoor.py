message = input()
message.lower()
print(message)
