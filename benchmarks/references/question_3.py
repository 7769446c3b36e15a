def remove_extras(lst: list[int]) -> list[int]:
    """Return a new list with only the first occurrence of each item."""
    return [item for index, item in enumerate(lst) if item not in lst[:index]]
