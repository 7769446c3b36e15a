"""Style, judged only on what the student wrote. A blatant fault loses; a doubtful one is review."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import wraps
from typing import Any

from harness.checks.authorship import Work, looks_like_code, names_in, work_of
from harness.model.evidence import Check, Evidence, Verdict
from harness.model.messages import clipped, counted, listed
from harness.model.outline import Outline
from harness.model.result import Finding
from harness.model.source import Scope, Source, is_bare_constant
from harness.source.decode import comments_in

MIN_REPEATS_OF_A_STRING, MIN_REPEATED_LENGTH = 3, 5
MAX_FINDINGS = 6
_NOT_STARTED = Finding("There is no code of your own to judge yet.", kind="not written yet")
_STATEMENTS = frozenset(ast.stmt.__subclasses__())
_BOILERPLATE = re.compile(r"to ?do\b|fixme|noqa|type:|(?:add|write) .*tests?\b|delete pass", re.I)
_EMPTY_NAME = re.compile(
    r"(?:[a-z]{1,2}|foo|bar|baz|asdf\w*|qwe\w*|blah|stuff|thing|var|variable|abc|xyz|(.)\1\1+)\d*"
    r"|(?:temp|tmp|val|data)\d+",
    re.IGNORECASE,
)
_USUAL_NAMES = frozenset({"i", "j", "k", "n", "", "ok", "lo", "hi", "up", "to", "at", "no"})


def _once_started(judge: Callable[[Evidence, Work], Verdict]) -> Check:
    @wraps(judge)
    def check(evidence: Evidence) -> Verdict:
        work = work_of(evidence)
        return judge(evidence, work) if work.is_started else Verdict(1, (_NOT_STARTED,), todo=True)

    return check


def _by_degree(measure: float, review: float, fail: float, findings: list[Finding]) -> Verdict:
    """Half the marks go at the limit, and all of them at twice the limit."""
    if measure < min(review, fail):
        return Verdict()
    lost = 0 if measure < fail else 0.5 if measure < 2 * fail else 1
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]), doubtful=True)


def _size_of(scope: Scope) -> int:
    """Statements, not counting docstrings, imports or the `def` itself."""
    idle = [node for node in scope.find(ast.Expr) if is_bare_constant(node)]
    idle += scope.find(ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    return sum(len(nodes) for kind, nodes in scope.by_type.items() if kind in _STATEMENTS) - len(
        idle
    )


def _first_line(scope: Scope) -> int | None:
    return min((node.lineno for node in scope.find(*_STATEMENTS)), default=None)


@_once_started
def docstrings(evidence: Evidence, work: Work) -> Verdict:
    hint = 'Make the first line say what it does, such as """Return the largest item."""'
    findings = [
        Finding(
            f"`{node.name}` has no docstring.", source.name, node.lineno, "no docstring", hint=hint
        )
        for source, scope in (*work.solution, *work.tests)
        for node in scope.find(ast.FunctionDef)
        if not (ast.get_docstring(node, False) or "").strip()
        if not (node.name in evidence.outline.skeleton and (source, scope) in work.tests)
    ]
    lost = min(1, len(findings) * evidence.rubric.thresholds["docstrings.share_each"])
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]))


@_once_started
def comments(evidence: Evidence, work: Work) -> Verdict:
    enough = evidence.rubric.thresholds["comments.enough"]
    sizes = [(_size_of(scope), source, scope) for source, scope in work.solution]
    total = sum(size for size, _, _ in sizes)
    given = {text for source in evidence.starter.values() for _, text in comments_in(source.text)}
    said = {
        text
        for source in evidence.sources.values()
        for text in _own_comments(source, evidence.outline.provided)
    } - given
    if len(said) >= enough or total < evidence.rubric.thresholds["comments.min_statements"]:
        return Verdict()
    _, source, longest = max(sizes, key=lambda entry: entry[0])
    finding = Finding(
        f"Your {total} statements have {counted(len(said), 'comment')} to explain them. Headers, "
        'docstrings, "TO DO" and commented-out code do not count.',
        source.name,
        _first_line(longest),
        "too few comments",
        hint="Say why at the tricky places, as in `# the last item has no neighbour`.",
    )
    return Verdict(lost=not said, findings=(finding,), doubtful=True)


def _own_comments(source: Source, members: Collection[str]) -> Iterator[str]:
    code = [node for node in source.tree.body if not isinstance(node, ast.Expr)]
    provided = [function for name, function in source.functions.items() if name in members]
    for line, text in comments_in(source.text):
        if code and line > code[0].lineno and len(re.findall(r"[^\W\d]{2,}", text)) >= 2:
            inherited = any(one.lineno <= line <= (one.end_lineno or 0) for one in provided)
            if not (inherited or _BOILERPLATE.search(text) or looks_like_code(text)):
                yield text


@_once_started
def names(evidence: Evidence, work: Work) -> Verdict:
    limits = evidence.rubric.thresholds
    every = [
        (source, *named)
        for source, scope in work.solution
        for named in _variables(scope, evidence.outline)
    ]
    poor = [
        (source, name, line)
        for source, name, line in every
        if _EMPTY_NAME.fullmatch(name) or len(name) > limits["names.max_length"]
    ]
    if not poor or len(poor) < limits["names.min_poor"]:
        return Verdict()
    shown = listed([f"`{clipped(name, 40)}`" for name in dict.fromkeys(x[1] for x in poor)], 6)
    summary = f"{len(poor)} of your {len(every)} names say too little, or too much: {shown}."
    hint = "Name a variable for what it holds, such as `total` or `rowIndex`."
    findings = [
        Finding(f"`{clipped(name, 40)}` is one of them.", source.name, line, "poor names")
        for source, name, line in poor[1:3]
    ]
    findings.insert(0, Finding(summary, poor[0][0].name, poor[0][2], "poor names", hint=hint))
    share = len(poor) / len(every)
    return _by_degree(share, limits["names.review_share"], limits["names.fail_share"], findings)


def _variables(scope: Scope, outline: Outline) -> list[tuple[str, int]]:
    """Names that the student chose, but not counters or those that live for one line."""
    brief = {loop.target for loop in scope.find(ast.comprehension)}
    brief |= {item.optional_vars for item in scope.find(ast.withitem)}
    brief |= {one for function in scope.find(ast.Lambda) for one in function.args.args}
    brief |= {part for target in brief for part in getattr(target, "elts", ())}
    member = outline.members.get(scope.name)
    given = ("self", *((member and member.parameters) or ()))
    found: dict[str, int] = {}
    for node in scope.find(ast.arg, ast.Name):
        name = node.arg if isinstance(node, ast.arg) else node.id
        chosen = isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store)
        if chosen and node not in brief and name not in given:
            found.setdefault(name.strip("_"), node.lineno)
    return [(name, line) for name, line in found.items() if name not in _USUAL_NAMES]


@_once_started
def constants(evidence: Evidence, work: Work) -> Verdict:
    uses = [(source, *use) for source, scope in work.solution for use in _bare_literals(scope)]
    counts = Counter(value for _, value, _ in uses)
    uses = [
        (source, value, line)
        for source, value, line in uses
        if not isinstance(value, str) or counts[value] >= MIN_REPEATS_OF_A_STRING
    ]
    findings = []
    for value, count in Counter(value for _, value, _ in uses).most_common(3):
        source, _, line = next(use for use in uses if use[1] == value)
        lines = sorted({str(use[2]) for use in uses if use[:2] == (source, value)}, key=int)
        shown = clipped(repr(value), 30)
        message = (
            f"{shown} is written out {counted(count, 'time')} with no name to say what it means "
            f"({'lines' if len(lines) > 1 else 'line'} {listed(lines, 6)})."
        )
        hint = "Name it once at the top, as in `DAYS_IN_A_WEEK = 7`, and use the name."
        findings.append(Finding(message, source.name, line, "bare literals", hint=hint))
    leeway = (
        2
        if any(_names_a_constant(one, evidence.outline) for one in evidence.sources.values())
        else 1
    )
    limits = (
        evidence.rubric.thresholds[f"constants.{name}_uses"] * leeway for name in ("review", "fail")
    )
    return _by_degree(len(uses), next(limits), next(limits), findings)


def _bare_literals(scope: Scope) -> Iterator[tuple[Any, int]]:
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
        is_text = type(value) is str and len(value.strip()) >= MIN_REPEATED_LENGTH
        if (is_number or is_text) and node not in named:
            yield value, node.lineno


def _names_a_constant(source: Source, outline: Outline) -> bool:
    given = outline.shared_names | {name.rpartition(".")[2] for name in outline.provided}
    return any(
        node.id.isupper() and len(node.id) > 1 and node.id not in given
        for _, node in source.find(ast.Name)
        if isinstance(node.ctx, ast.Store)
    )


@_once_started
def decomposition(evidence: Evidence, work: Work) -> Verdict:
    findings, too_long = [], 0
    jobs = set(evidence.rubric.options.main_jobs)
    for source, scope in work.solution:
        size = _size_of(scope)
        does_all = source.name in evidence.outline.programs and jobs and jobs <= {*names_in(scope)}
        prefix = "decomposition.whole_game_" if does_all else "decomposition."
        review, fail = (
            evidence.rubric.thresholds[f"{prefix}{x}_statements"] for x in ("review", "fail")
        )
        if size >= min(review, fail):
            too_long += int(size // max(1, fail))
            what = f"`{scope.name}`" if scope.function else "The code outside any function"
            extent = ", and does every job of the program" if does_all else ""
            findings.append(
                Finding(
                    f"{what} is {size} statements long{extent}.",
                    source.name,
                    _first_line(scope),
                    "one function does too much",
                    hint="Give each job its own function, and write a repeated block only once.",
                )
            )
    lost = min(1, too_long * evidence.rubric.thresholds["decomposition.share_each"])
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]), doubtful=bool(findings))
