"""The functions of an assignment's hooks.py. docs/reference/hooks.md describes each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

HOOKS_FILE = "hooks.py"
HOOK_MARK = "solgrade_hook"  # The attribute that `@hook` and `@judge` set on a function.
HOOK_PARAMETERS = {
    "describe": ("code", "value"),
    "prepare": ("code",),
    "stand_in": ("code", "member", "model"),
    "explain": ("difference", "finding"),
}
JUDGE_PARAMETERS = ("evidence",)


@dataclass(frozen=True)
class Hooks:
    describe: Callable[..., Any] | None = None
    prepare: Callable[..., Any] | None = None
    stand_in: Callable[..., Any] | None = None
    explain: Callable[..., Any] | None = None
    judges: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # By criterion.

    @classmethod
    def of(cls, module: ModuleType) -> "Hooks":
        marked = marked_in(module)
        judges = {criterion: function for function, criterion in marked.items() if criterion}
        named = {
            function.__name__: function for function, criterion in marked.items() if not criterion
        }
        return cls(**named, judges=judges)


def marked_in(module: ModuleType) -> dict[Any, str]:
    """Each hook with "", and each judge with its criterion."""
    functions = filter(callable, vars(module).values())
    return {
        function: getattr(function, HOOK_MARK)
        for function in functions
        if hasattr(function, HOOK_MARK)
    }
