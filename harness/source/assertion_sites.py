"""Rewriting a test's comparisons, so that a worker sees both sides of each. See `assertions.py`."""

import ast
import builtins
import re
from typing import Any

TRUTH, UNTRUTH = "true", "false"
_OPERATORS = {
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
# The assertions of unittest, numpy and pandas, by their names without "assert", capitals or "_".
_ASSERTIONS = (
    (r"not(almost)?equals?", "!="),
    (r"almostequals?|(array)?almostequal|allclose", "about"),
    (r"countequal", "same items"),
    (r"(?!.*not)\w*equals?", "=="),
    *(("less", "<"), ("lessequal", "<="), ("greater", ">"), ("greaterequal", ">=")),
    *(("in", "in"), ("notin", "not in"), ("is", "is"), ("isnot", "is not")),
    *(("true", TRUTH), ("false", UNTRUTH), ("isnone", "none"), ("isnotnone", "not none")),
)
ONE_SIDED = (TRUTH, UNTRUTH, "none", "not none")
_EXPECTED = re.compile(r"(?i)expect|want|correct|desired|approx")


def operator_of(function: str) -> str:
    """What an assertion of this name claims, or nothing if that is not known."""
    name = function.lower().replace("_", "").removeprefix("assert")
    exact = next((claim for pattern, claim in _ASSERTIONS if pattern == name), "")
    loose = (claim for pattern, claim in _ASSERTIONS if re.fullmatch(pattern, name))
    return exact or next(loose, "") if function.startswith("assert") else ""


class AssertionSites(ast.NodeTransformer):
    """It changes the tree that it is given."""

    def __init__(self) -> None:
        self._computed: set[str] = set()  # The variables that hold what some call gave.

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = set(self._computed)
        self.generic_visit(node)
        self._computed = outer
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        targets = (part for target in node.targets for part in ast.walk(target))
        names = {part.id for part in targets if isinstance(part, ast.Name)}
        is_computed = self._rank(node.value) > 0
        self._computed = self._computed | names if is_computed else self._computed - names
        return self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        node.test = self._claim(node.test)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.In):
            return self._comparison(node, line=0)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        claim, given = operator_of(name), node.args
        count = 1 if claim in ONE_SIDED else 2
        if not claim or len(given) < count or ast.Starred in map(type, given):
            return self.generic_visit(node)
        if claim == TRUTH and _is_comparison(given[0]):
            node.args[0] = self._claim(given[0])
            return node
        site = self._site(node.lineno, claim, *given[:count])
        self.generic_visit(node)
        return _call(node, "__asserted__", site, node.func, *node.args, keywords=node.keywords)

    def _claim(self, test: Any) -> Any:
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            test.values = list(map(self._claim, test.values))
            return test
        if _is_comparison(test):
            return self._comparison(test, test.lineno)
        is_denial = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
        value = test.operand if is_denial else test
        if isinstance(value, ast.Compare | ast.BoolOp):
            return self.visit(test)
        site = self._site(test.lineno, UNTRUTH if is_denial else TRUTH, value)
        return _call(test, "__compared__", site, self.visit(value))

    def _comparison(self, node: ast.Compare, line: int) -> ast.expr:
        """One that is no claim of its own has no line."""
        sides = node.left, node.comparators[0]
        site = self._site(line, _OPERATORS[type(node.ops[0])], *sides)
        return _call(node, "__compared__", site, *map(self.visit, sides))

    def _site(self, line: int, claim: str, *sides: ast.expr) -> ast.expr:
        """Also which side is the student's answer, and its text."""
        side = int(len(sides) > 1 and self._rank(sides[1]) > self._rank(sides[0]))
        site: Any = (line, claim, side, ast.unparse(sides[side]))
        return ast.Constant(site)

    def _rank(self, side: ast.expr) -> int:
        """How likely it is to come from the code that is tested."""
        nodes: list[Any] = list(ast.walk(side))
        if _EXPECTED.search(ast.unparse(getattr(side, "func", side))) and not any(
            isinstance(node, ast.Constant) for node in nodes[:1]
        ):
            return -1
        calls = (getattr(node.func, "id", ".") for node in nodes if isinstance(node, ast.Call))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        if names & self._computed or not all(hasattr(builtins, name) for name in calls):
            return 2
        return int(any(isinstance(node, ast.Attribute) for node in nodes))


def _is_comparison(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) == 1


def _call(place: ast.expr, name: str, *given: Any, keywords: Any = ()) -> ast.expr:
    call = ast.Call(ast.Name(name, ast.Load()), list(given), list(keywords))
    return ast.fix_missing_locations(ast.copy_location(call, place))
