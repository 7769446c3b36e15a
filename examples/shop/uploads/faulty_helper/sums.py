def fifth(number):
    return number / 5
