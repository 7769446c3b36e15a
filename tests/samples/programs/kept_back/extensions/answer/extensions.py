TYPES = {"gif": "image/gif", "jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png",
         "pdf": "application/pdf", "txt": "text/plain", "zip": "application/zip"}
_, dot, suffix = input("File name: ").strip().lower().rpartition(".")
print(TYPES[suffix] if dot and suffix in TYPES else "application/octet-stream")
