def kind(name):
    if "." in name:
        e = name.split(".")[-1]
        if e == "jpg":
            e = "jpeg"
        if e in ["gif", "jpeg", "png"]:
            return "image/" + e
        if e in ["pdf", "zip"]:
            return f"application/{e}"
        if e == "txt":
            return "text/plain"
    return "application/octet-stream"

print(kind(input("Name: ").lower().strip()))
