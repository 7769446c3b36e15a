# Sum some squares
total = 0

for n in range(6):
    # square it
    sq = n * n
    total += sq  # keep adding

print(total)
