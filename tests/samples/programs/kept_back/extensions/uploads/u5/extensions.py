d = {"gif": "image/gif", "jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "pdf": "application/pdf", "txt": "text/plain", "zip": "application/zip"}
name = input("File name: ").strip().lower()
ext = name.split(".")[1]
print(d.get(ext, "application/octet-stream"))
