def top_k(lst: list[int], k: int) -> list[int]:
    """Return the k greatest values, greatest first."""
    assert 0 <= k <= len(lst)
    return sorted(lst, reverse=True)[:k]
