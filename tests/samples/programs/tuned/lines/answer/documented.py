# Shapes
def area(w, h):
    """
    Area of a rectangle.
    """
    # multiply
    return w * h


def square(s):
    """Area of a square."""
    return area(s, s)

print("#", square(4))
