def with_tax(pence: int):
    return pence * 6 // 5
