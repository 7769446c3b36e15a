import re
v = input("camel please: ")
print("In Python that is", re.sub("([A-Z])", r"_\1", v).lower())
