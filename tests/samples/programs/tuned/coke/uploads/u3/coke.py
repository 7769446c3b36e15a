import sys

def get_coin():
    n = int(input("Insert coin: "))
    return n if n in (25, 10, 5) else 0

due = 50
print("Amount Due: 50")
while True:
    due -= get_coin()
    if due < 1:
        print(f"Change Owed: {abs(due)}")
        sys.exit()
    print(f"Amount Due: {due}")
