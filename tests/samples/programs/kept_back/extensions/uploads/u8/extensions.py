import os
types = {".gif": "image/gif", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".png": "image/png", ".pdf": "application/pdf", ".txt": "text/plain", ".zip": "application/zip"}
name = input("Enter a file name (like cat.gif): ")
ext = os.path.splitext(name.strip().lower())[1]
print("\n" + types.get(ext, "application/octet-stream"))
