def search(x: int, seq: list[int] | tuple[int, ...]) -> int:
    """Return the first position at which x could be inserted, keeping seq in order."""
    assert list(seq) == sorted(seq)
    position = 0
    while position < len(seq) and seq[position] < x:
        position += 1
    return position
