"""What a copier does to hide a copy. Each disguise is seeded, and keeps the program working."""

import ast
import random
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from harness.values.kinds.objects import unmangled
from tests.support.programs import METHODS, PROVIDED, SOLITAIRE, Program, find_function

Trees = Sequence[ast.Module]  # The library, then the main program.
Disguise = Callable[[Trees, random.Random], None]

_REQUIRED = {
    *SOLITAIRE.interface.classes,
    *(member.partition(".")[2] for member in (*METHODS, *PROVIDED)),
    *map(unmangled, SOLITAIRE.interface.fixed),
    "self",
}
_WORDS = ("item", "thing", "value", "spot", "entry", "piece", "holder", "result", "other")
_IDLE = (
    "pass",
    "{name} = 0",
    "{name} = []",
    "{name} = 1\n{name} += 1",
    "{name} = 2\n{name}Twice = {name} * 2",
    "{name} = 'a b'.split()",
    "{name}: int = 3",
    "if False:\n    print('debug')",
    "if 1 > 2:\n    pass",
    "for {name} in range(1):\n    pass",
    "assert True",
    "len('')",
)
_COMMENT_MARK = "NEW_COMMENT"


def rename(trees: Trees, chance: random.Random) -> None:
    """Variables, parameters, constants, helper functions and private helper methods."""
    nodes: list[Any] = [node for tree in trees for node in ast.walk(tree)]
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    # These may be the names of someone else's attributes or keywords too.
    own -= {n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr[0] != "_"}
    own -= {n.arg for n in nodes if isinstance(n, ast.keyword)}
    names = {
        old: "_" * (len(old) - len(old.lstrip("_"))) + f"{chance.choice(_WORDS)}{number}"
        for number, old in enumerate(sorted(own - _REQUIRED))
        if not old.endswith("__")
    }
    for node in nodes:
        for field in ("id", "arg", "name", "attr"):
            if (old := getattr(node, field, None)) in names:
                setattr(node, field, names[old])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(old, old) for old in node.names]


def recomment(trees: Trees, chance: random.Random) -> None:
    """New docstrings and comments. The old comments are lost in any disguise."""
    for function in _functions(trees):
        function.body[: bool(ast.get_docstring(function))] = [
            ast.Expr(ast.Constant(f"Deals with the {chance.choice(_WORDS)}."))
        ]
    for block in _blocks(trees):
        block.insert(chance.randint(1, len(block)), ast.Expr(ast.Name(_COMMENT_MARK)))


def reorder(trees: Trees, chance: random.Random) -> None:
    """Methods and functions, and neighbouring statements that do not depend on each other."""
    for owner in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(owner, ast.Module | ast.ClassDef):
            places = [
                i
                for i, statement in enumerate(owner.body)
                if isinstance(statement, ast.FunctionDef)
            ]
            shuffled = chance.sample([owner.body[i] for i in places], len(places))
            for place, function in zip(places, shuffled, strict=True):
                owner.body[place] = function
    for block in _blocks(trees):
        for i in range(len(block) - 1):
            if _commute(block[i], block[i + 1]) and chance.random() < 0.8:
                block[i], block[i + 1] = block[i + 1], block[i]


def pad(trees: Trees, chance: random.Random) -> None:
    """An idle statement after about every second real one."""
    for block in _blocks(trees):
        for place in range(len(block), 0, -1):
            if chance.random() < 0.5:
                idle = chance.choice(_IDLE).format(name=f"spare{chance.randrange(1000)}")
                block[place:place] = ast.parse(idle).body


DISGUISES: dict[str, Sequence[Disguise]] = {
    "renamed": [rename],
    "new comments": [recomment],
    "reordered": [reorder],
    "idle statements": [pad],
    "all four": [rename, reorder, pad, recomment],
}


def disguised(program: Program, how: str = "all four", seed: int = 0) -> Program:
    chance = random.Random(seed)
    trees = [ast.parse(program.lib), ast.parse(program.main or "")]
    for disguise in DISGUISES[how]:
        disguise(trees, chance)
    lib, main = (
        re.sub(_COMMENT_MARK, lambda _: f"# Now the {chance.choice(_WORDS)}.", ast.unparse(tree))
        for tree in trees
    )
    return Program(lib + "\n", main + "\n")


def partly_copied(own: Program, source: Program, members: Collection[str]) -> Program:
    """`own` with some of `source`'s methods, such as "CardList.sort", but not their helpers."""
    for member in members:
        own = own.with_body(member, ast.unparse(ast.Module(_body(source, member), [])))
    return own


def _body(program: Program, member: str) -> list[ast.stmt]:
    function = find_function(program.lib, member)
    return function.body[bool(ast.get_docstring(function)) :]


def _functions(trees: Trees) -> list[ast.FunctionDef]:
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def _blocks(trees: Trees) -> Iterator[list[ast.stmt]]:
    nodes = dict.fromkeys(node for function in _functions(trees) for node in ast.walk(function))
    for node in nodes:
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list) and block:
                yield block


def _commute(first: ast.stmt, second: ast.stmt) -> bool:
    earlier, later = _touches(first), _touches(second)
    return bool(earlier and later and not earlier[0] & later[1] and not later[0] & earlier[1])


def _touches(statement: ast.stmt) -> tuple[set[str], set[str]] | None:
    """What an assignment or a setter writes, and all that it uses. None if that is unknown."""
    if not isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
        return None
    written, used = set(), set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Call):
            called = getattr(node.func, "attr", "")
            if not re.fullmatch("[gs]et(Next|Previous)|get(Rank|Suit)", called):
                return None
            used.add(called[3:])
            written.update([called[3:]] if called.startswith("set") else [])
        elif isinstance(node, ast.Subscript):
            return None
        elif isinstance(node, ast.Name | ast.Attribute):
            name = node.id if isinstance(node, ast.Name) else node.attr
            used.add(name)
            written.update([name] if isinstance(node.ctx, ast.Store) else [])
    return written, used
