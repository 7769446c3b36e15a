def calc(a, op, b):
    match op:
        case "+": return a + b
        case "-": return a - b
        case "*": return a * b
        case "/": return a / b

def main():
    p = input("Expression: ").strip().split()
    print(f"{calc(int(p[0]), p[1], int(p[2])):.1f}")

if __name__ == "__main__":
    main()
