"""style.docstrings and style.comments: what the student has said about their own code."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from harness.checks.authorship import OwnCode, looks_like_code
from harness.checks.style import MAX_FINDINGS, first_line, size_of, unless_unstarted
from harness.model.evidence import Evidence, Verdict
from harness.model.messages import counted
from harness.model.required_interface import RequiredInterface
from harness.model.result import Finding
from harness.model.source import Source, is_bare_constant
from harness.source.code_text import comments_in

MIN_COMMENTS_TO_DOUBT = 4  # Of those that may be the starter's or the student's.
MIN_CLASS_TO_COMPARE = 5
_BOILERPLATE = re.compile(
    r"^\W*(?:to ?do\b|fixme|noqa|type:|(?:add|write) .*tests?\b|delete pass|(?:\w+ )?your code"
    r"|(?:please )?do(?: not|n't) (?:change|modify|edit|remove|delete|touch)"
    r"|(?:author|name|collab)\w*.{0,12}:|(?:comment\W+)?uncomment)|(?-i:TO ?DO|DO NOT)",
    re.IGNORECASE,
)


def _says_something(text: str) -> bool:
    has_words = len(re.findall(r"[^\W\d]{2,}", text)) >= 2
    return has_words and not _BOILERPLATE.search(text) and not looks_like_code(text)


def _own_comments(evidence: Evidence, source: Source) -> dict[int, str]:
    given = {text for starter in evidence.starter.values() for _, text in comments_in(starter.text)}
    said = comments_in(source.text)
    return {line: text for line, text in said if text not in given and _says_something(text)}


@unless_unstarted
def docstrings(evidence: Evidence, work: OwnCode) -> Verdict:
    options, findings = evidence.rubric.options, []
    hint = 'Make the first line say what it does, such as """Return the largest item."""'
    for source, scope in (*work.solution, *work.tests):
        for node in scope.find(ast.FunctionDef):
            is_begun = node.name in evidence.interface.skeleton and (source, scope) in work.tests
            is_free = scope.name == node.name == "main" and not options.docstring_for_main
            if is_begun or is_free or (ast.get_docstring(node, False) or "").strip():
                continue
            place = _description_of(node, source, _own_comments(evidence, source))
            if not (place and options.comment_as_docstring):
                has = f"has a comment {place} its `def`, but" if place else "has"
                message = f"`{node.name}` {has} no docstring."
                findings.append(
                    Finding(message, source.name, node.lineno, "no docstring", hint=hint)
                )
    lost = min(1, len(findings) * evidence.rubric.thresholds["docstrings.share_each"])
    return Verdict(lost, tuple(findings[:MAX_FINDINGS]))


def _description_of(node: ast.FunctionDef, source: Source, said: Mapping[int, str]) -> str:
    """Where words that describe a function stand: "above", "below" or nowhere."""
    if any(line in said for line in range(node.lineno, node.body[0].lineno)):
        return "below"
    line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)]) - 1
    line -= not source.code_at(line)
    strings = (statement for _, statement in source.find(ast.Expr) if is_bare_constant(statement))
    classes = (definition for _, definition in source.find(ast.ClassDef))
    docstrings = [source.tree.body[0], *(definition.body[0] for definition in classes)]
    if any(string.end_lineno == line and string not in docstrings for string in strings):
        return "above"
    while source.code_at(line).startswith("#") and line not in said:
        line -= 1
    return "above" if source.code_at(line).startswith("#") else ""


@unless_unstarted
def comments(evidence: Evidence, work: OwnCode) -> Verdict:
    limits = evidence.rubric.thresholds
    sizes: Counter[Source] = Counter()
    for source, scope in work.solution:
        sizes[source] += size_of(scope)
    if sizes.total() < limits["comments.min_statements"]:
        return Verdict()
    said: dict[Source, set[str]] = {}
    unsure: set[str] = set()
    for source in evidence.sources.values():
        said[source] = set()
        for text, is_sure in _placed(source, _own_comments(evidence, source), evidence.interface):
            (said[source] if is_sure or source.name in evidence.starter else unsure).add(text)
    count = len(set().union(*said.values()))
    bare = [source for source in sizes if not said[source]]
    is_mostly_bare = 2 * sum(sizes[source] for source in bare) > sizes.total()
    if count >= limits["comments.enough"] and not is_mostly_bare:
        return Verdict()
    source = max(bare if is_mostly_bare else sizes, key=sizes.__getitem__)
    longest = max((scope for home, scope in work.solution if home is source), key=size_of)
    has = f"{counted(len(said[source]), 'comment')} to explain them"
    finding = Finding(
        f"Your {sizes[source]} statements in {source.name} have {has}. Headers, docstrings, "
        '"TO DO", commented-out code and the starter\'s comments do not count.',
        source.name,
        first_line(longest),
        "too few comments",
        hint="Say why at the tricky places, as in `# the last item has no neighbour`.",
    )
    lost = 0 if len(unsure) >= MIN_COMMENTS_TO_DOUBT or not is_mostly_bare else 0.5 if count else 1
    return Verdict(lost, (finding,), doubtful=True)


def _placed(
    source: Source, said: Mapping[int, str], interface: RequiredInterface
) -> Iterator[tuple[str, bool]]:
    """Those outside the header and the provided code, each with whether no starter wrote there."""
    code = [node for node in source.tree.body if not isinstance(node, ast.Expr)]
    functions = source.functions.items()
    spans = {
        name: range(function.lineno, (function.end_lineno or 0) + 1) for name, function in functions
    }
    guards = [
        node for node in code if isinstance(node, ast.If) and source.name in interface.modules
    ]
    begun = [spans[name] for name in interface.skeleton if name in spans and "test" in name.lower()]
    begun += [range(guard.lineno, len(source.lines) + 1) for guard in guards if interface.skeleton]
    for line, text in said.items():
        is_inherited = any(line in spans.get(name, ()) for name in interface.provided)
        if code and line > code[0].lineno and not is_inherited:
            yield text, not any(line in span for span in begun)


def shared_comments(uploads: Iterable[Iterable[str]]) -> list[str]:
    """Comments that could earn marks, and that most of a class has word for word."""
    said = [{text for file in files for _, text in comments_in(file)} for files in uploads]
    counts = Counter(text for texts in said for text in texts)
    common = (text for text, count in counts.items() if 2 * count > len(said))
    return sorted(filter(_says_something, common)) if len(said) >= MIN_CLASS_TO_COMPARE else []
