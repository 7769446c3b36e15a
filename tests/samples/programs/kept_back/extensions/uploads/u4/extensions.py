pairs = [(".gif", "image/gif"), (".jpg", "image/jpeg"), (".jpeg", "image/jpeg"), (".png", "image/png"), (".pdf", "application/pdf"), (".txt", "text/plain"), (".zip", "application/zip")]
n = input("File name: ").strip().lower()
for end, t in pairs:
    if n.endswith(end):
        print(t)
        exit()
print("application/octet-stream")
