e = input("File: ").strip().lower().split(".")[-1]
if e in ("gif", "jpg", "jpeg", "png"):
    print("image/" + e)
elif e in ("pdf", "zip"):
    print("application/" + e)
elif e == "txt":
    print("text/plain")
else:
    print("application/octet-stream")
