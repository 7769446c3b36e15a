def main():
    camel = input("camelCase: ").strip()
    print(f"snake_case: {snake(camel)}")

def snake(w):
    out = []
    for i in range(len(w)):
        if "A" <= w[i] <= "Z":
            out.append("_")
        out.append(w[i].lower())
    return "".join(out)

main()
