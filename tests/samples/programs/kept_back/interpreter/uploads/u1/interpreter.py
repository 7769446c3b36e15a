def main():
    exp = input("Calculate: ")
    value = float(eval(exp))
    print(f"{exp} = {value:.1f}")
main()
