"""Style, judged only on what the student wrote. A blatant fault loses; a doubtful one is review."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from harness.checks.authorship import OwnCode, names_in, own_code_in
from harness.model.evidence import Check, Evidence, Verdict
from harness.model.messages import clipped, counted, listed
from harness.model.required_interface import RequiredInterface
from harness.model.result import Finding
from harness.model.source import Scope, Source, is_bare_constant

MAX_FINDINGS = 6
_NOT_STARTED = Finding("There is no code of your own to judge yet.", kind="not written yet")
_STATEMENTS = frozenset(ast.stmt.__subclasses__())
_EMPTY_NAME = re.compile(
    r"(?:[a-z]{1,2}|foo|bar|baz|asdf\w*|qwe\w*|blah|stuff|thing|var|variable|abc|xyz|(.)\1\1+)\d*"
    r"|(?:temp|tmp|val|data)\d+",
    re.IGNORECASE,
)
_USUAL_NAME = re.compile(r"[ijkn]?|d?[xyz][012]?|ok|lo|hi|up|to|at|no|id")


def unless_unstarted(judge: Callable[[Evidence, OwnCode], Verdict]) -> Check:
    @wraps(judge)
    def check(evidence: Evidence) -> Verdict:
        work = own_code_in(evidence)
        return judge(evidence, work) if work.is_started else Verdict(1, (_NOT_STARTED,), todo=True)

    return check


def _by_degree(measure: float, review: float, fail: float, findings: list[Finding]) -> Verdict:
    """Half the marks go at the limit, and all of them at twice the limit."""
    if measure < min(review, fail):
        return Verdict()
    lost = 0 if measure < fail else 0.5 if measure < 2 * fail else 1
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]), doubtful=True)


def size_of(scope: Scope) -> int:
    """Statements, not counting docstrings, imports or the `def` itself."""
    idle = [node for node in scope.find(ast.Expr) if is_bare_constant(node)]
    idle += scope.find(ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    return sum(len(nodes) for kind, nodes in scope.by_type.items() if kind in _STATEMENTS) - len(
        idle
    )


def first_line(scope: Scope) -> int | None:
    return min((node.lineno for node in scope.find(*_STATEMENTS)), default=None)


@unless_unstarted
def names(evidence: Evidence, work: OwnCode) -> Verdict:
    limits = evidence.rubric.thresholds
    every = [
        (source, *named)
        for source, scope in work.solution
        for named in _variables(scope, evidence.interface)
    ]
    poor = [
        (source, name, line)
        for source, name, line in every
        if _EMPTY_NAME.fullmatch(name) or len(name) > limits["names.max_length"]
    ]
    if not poor or len(poor) < limits["names.min_poor"]:
        return Verdict()
    shown = listed(
        [f"`{clipped(name, 40)}`" for name in dict.fromkeys(variable[1] for variable in poor)], 6
    )
    summary = f"{len(poor)} of your {len(every)} names say too little, or too much: {shown}."
    hint = "Name a variable for what it holds, such as `total` or `rowIndex`."
    findings = [
        Finding(f"`{clipped(name, 40)}` is one of them.", source.name, line, "poor names")
        for source, name, line in poor[1:3]
    ]
    findings.insert(0, Finding(summary, poor[0][0].name, poor[0][2], "poor names", hint=hint))
    share = len(poor) / len(every)
    return _by_degree(share, limits["names.review_share"], limits["names.fail_share"], findings)


def _variables(scope: Scope, interface: RequiredInterface) -> list[tuple[str, int]]:
    """Names that the student chose, but not counters or those that live for one line."""
    brief = {loop.target for loop in scope.find(ast.comprehension)}
    brief |= {item.optional_vars for item in scope.find(ast.withitem)}
    brief |= {parameter for function in scope.find(ast.Lambda) for parameter in function.args.args}
    brief |= {part for target in brief for part in getattr(target, "elts", ())}
    member = interface.members.get(scope.name)
    given = ("self", *((member and member.parameters) or ()))
    found: dict[str, int] = {}
    for node in scope.find(ast.arg, ast.Name):
        name = node.arg if isinstance(node, ast.arg) else node.id
        chosen = isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store)
        if chosen and node not in brief and name not in given:
            found.setdefault(name.strip("_"), node.lineno)
    return [(name, line) for name, line in found.items() if not _USUAL_NAME.fullmatch(name)]


@unless_unstarted
def constants(evidence: Evidence, work: OwnCode) -> Verdict:
    uses = [(source, *use) for source, scope in work.solution for use in _bare_numbers(scope)]
    commonest, findings = Counter(value for _, value, _ in uses).most_common(3), []
    for value, count in commonest:
        source, _, line = next(use for use in uses if use[1] == value)
        lines = sorted({str(use[2]) for use in uses if use[:2] == (source, value)}, key=int)
        message = (
            f"{value} is written out {counted(count, 'time')} with no name to say what it means "
            f"(in {source.name}, {'lines' if len(lines) > 1 else 'line'} {listed(lines, 6)})."
        )
        hint = "Name it once at the top, as in `DAYS_IN_A_WEEK = 7`, and use the name."
        findings.append(Finding(message, source.name, line, "bare literals", hint=hint))
    limits = evidence.rubric.thresholds
    review, fail = limits["constants.review_uses"], limits["constants.fail_uses"]
    if any(_names_a_constant(source, evidence.interface) for source in evidence.sources.values()):
        return _by_degree(len(uses), 2 * review, 2 * fail, findings)
    is_repeated = bool(commonest) and commonest[0][1] >= limits["constants.fail_repeats"]
    return _by_degree(max(len(uses), fail * is_repeated), review, fail, findings)


def _bare_numbers(scope: Scope) -> Iterator[tuple[Any, int]]:
    named: set[ast.AST] = {statement.value for statement in scope.find(ast.Expr)}
    waiting = [node.value for node in scope.find(ast.Assign, ast.AnnAssign)]
    waiting += [default for node in scope.find(ast.arguments) for default in node.defaults]
    while waiting:
        node = waiting.pop()
        named.add(node)
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict | ast.BinOp | ast.UnaryOp):
            parts = list(ast.iter_child_nodes(node))
            is_sum = isinstance(node, ast.BinOp) and any(isinstance(p, ast.Name) for p in parts)
            waiting += [] if is_sum else parts
    for node in scope.find(ast.Constant):
        value = node.value
        is_number = type(value) in (int, float) and 2 < value < 10**9
        if is_number and node not in named:
            yield value, node.lineno


def _names_a_constant(source: Source, interface: RequiredInterface) -> bool:
    given = interface.shared_names | {name.rpartition(".")[2] for name in interface.provided}
    return any(
        node.id.isupper() and len(node.id) > 1 and node.id not in given
        for _, node in source.find(ast.Name)
        if isinstance(node.ctx, ast.Store)
    )


@unless_unstarted
def decomposition(evidence: Evidence, work: OwnCode) -> Verdict:
    findings, too_long = [], 0
    jobs = set(evidence.rubric.options.main_jobs)
    for source, scope in work.solution:
        size = size_of(scope)
        does_all = (
            source.name in evidence.interface.programs and jobs and jobs <= {*names_in(scope)}
        )
        prefix = "decomposition.main_jobs_" if does_all else "decomposition."
        review, fail = (
            evidence.rubric.thresholds[f"{prefix}{level}_statements"]
            for level in ("review", "fail")
        )
        if size >= min(review, fail):
            too_long += int(size // max(1, fail))
            what = f"`{scope.name}`" if scope.function else "The code outside any function"
            extent = ", and does every job of the program" if does_all else ""
            findings.append(
                Finding(
                    f"{what} is {size} statements long{extent}.",
                    source.name,
                    first_line(scope),
                    "one function does too much",
                    hint="Give each job its own function, and write a repeated block only once.",
                )
            )
    lost = min(1, too_long * evidence.rubric.thresholds["decomposition.share_each"])
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]), doubtful=bool(findings))
