import sys
from collections import Counter

c = Counter(line.strip().upper() for line in sys.stdin)
for name, n in sorted(c.items()):
    print(f"{n} {name}")
