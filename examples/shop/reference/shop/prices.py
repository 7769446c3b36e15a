def with_tax(pence):
    return pence * 6 // 5
