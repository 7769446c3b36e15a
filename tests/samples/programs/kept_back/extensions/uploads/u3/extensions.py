def main():
    d = {"gif": "image/gif", "jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "pdf": "application/pdf", "txt": "text/plain", "zip": "application/zip"}
    name = input("File name: ").strip()
    try:
        print(d[name.split(".")[-1]])
    except KeyError:
        print("application/octet-stream")
main()
