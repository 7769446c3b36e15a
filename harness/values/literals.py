"""Plain data, as the Python that makes it."""

from typing import Any


def literal(value: Any) -> str:
    """Like `repr`, but the same in every process, and with nothing that needs a name."""
    if isinstance(value, float) and value - value != 0:
        return f"float('{value}')"
    if isinstance(value, set | frozenset) and value:
        text = f"{{{', '.join(sorted(map(literal, value)))}}}"
        return text if isinstance(value, set) else f"frozenset({text})"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(held)}' for key, held in value.items())}}}"
    if isinstance(value, list | tuple):
        inner = ", ".join(map(literal, value))
        comma = "," if len(value) == 1 else ""
        return f"[{inner}]" if isinstance(value, list) else f"({inner}{comma})"
    return repr(value)


def is_literal(value: Any, depth: int = 0) -> bool:
    if type(value) in (list, tuple, set, frozenset, dict) and depth < 50:
        parts = [*value, *value.values()] if type(value) is dict else value
        return all(is_literal(part, depth + 1) for part in parts)
    return type(value) in (type(None), bool, int, float, complex, str, bytes)
