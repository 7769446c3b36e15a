import sys
from datetime import datetime

while True:
    s = input("Date: ").strip()
    try:
        if "/" in s:
            d = datetime.strptime(s, "%m/%d/%Y")
        else:
            d = datetime.strptime(s, "%B %d, %Y")
        print(d.date())
        sys.exit()
    except:
        pass
