m = {".gif": "image/gif", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".png": "image/png", ".pdf": "application/pdf", ".txt": "text/plain", ".zip": "application/zip"}
x = input("Which file? ").strip().lower()
answer = "application/octet_stream"
for k in m:
    if x.endswith(k):
        answer = m[k]
print(answer)
