sentence = input("Sentence: ")
a, b, c = sentence.split()
print(a, b, c, sep="...")
