# playback speed
s = input("What did the lecturer say?\n")
s = s.strip().replace(" ", "...")
print()
print(f"{s}")
