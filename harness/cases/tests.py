"""A test that pytest runs. It holds its own expected values, so the reference only has to pass."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.kind import CaseKind, Context, Description
from harness.cases.value_facts import with_value_facts
from harness.feedback.test_failures import TestText, failure_finding
from harness.model.cases import Case, CaseRun, Comparison, Observation, ProgramRun, Seen
from harness.model.mismatch import Mismatch, Misprint, Tried
from harness.model.source import last_name
from harness.model.tests import Failed, Why

_SHAPE = (str, str, int, str, tuple, tuple)


class Tests(CaseKind):
    is_a_verdict = True

    def wrong_looks(self, run: AspectRun, case: Case, got: CaseRun) -> Iterator[int]:
        if not has_passed(got):
            yield 0

    def looks_at(self, run: AspectRun, failure: Failure) -> list[Observation | None]:
        operands = [seen for seen in failure.run.observations if seen.kind == Seen.OPERAND]
        return [*operands] if len(operands) == 2 else [None, None]

    def programs(self, case_run: CaseRun) -> Sequence[ProgramRun]:
        return case_run.programs

    def describe(
        self, run: AspectRun, failures: Sequence[Failure], context: Context
    ) -> Description:
        (case, got, _), subject = failures[0], run.aspect.subject
        failed, fault = failed_in(got), next(iter(got.faults), None)
        expected, value = (seen and seen.value for seen in self.looks_at(run, failures[0]))
        answer = failed.examples[-1].strip() if failed.examples else ""
        tried = Tried(answer, is_variable="(" not in answer, uses_subject=True)
        comparison = Comparison((), [expected], [value], fault, None, ())
        mismatch = Mismatch(
            subject, case.function, comparison, 0, Seen.VALUE, expected, value, tried
        )
        if failed.why == Why.EXAMPLE and type(expected) is type(value) is str:
            lines = expected.splitlines(), value.splitlines()
            mismatch = replace(mismatch, misprint=Misprint.between(*lines))
        elif failed.why.endswith(("==", "about")):
            mismatch = with_value_facts(mismatch, context, 0)
        file, line = (fault.file, fault.case_line) if fault else (failed.file, failed.line)
        text = None
        if file in context.folder.test_files and failed.why != Why.EXAMPLE:
            text = text_at(context.folder.text(file), context.folder.tree(file), line)
        innocent = context.others_than(subject)
        mismatch = replace(mismatch, fault=fault)
        finding = failure_finding(case.function, failed, mismatch, text, innocent, context.sources)
        return Description([finding], mismatch)


def has_passed(run: CaseRun) -> bool:
    return not run.faults and [seen.kind for seen in run.observations[:1]] == [Seen.PASSED]


def failed_in(run: CaseRun) -> Failed:
    """Student code can forge it, so anything malformed says nothing."""
    said = next((seen.value for seen in run.observations if seen.kind == Seen.FAILED), ())
    if type(said) is not tuple or tuple(map(type, said)) != _SHAPE:
        return Failed(Why.OTHER)
    pairs = (pair for pair in said[4] if type(pair) is tuple and len(pair) == 2)
    variables = tuple((str(name), str(text)) for name, text in pairs)
    return Failed(*said)._replace(variables=variables, examples=tuple(map(str, said[5])))


def why_it_fails(answer: CaseRun) -> str:
    """For the author. It follows the test's name."""
    failed = failed_in(answer)
    if answer.refused:
        return f"needs to {answer.refused}, which the grader does not allow"
    if failed.why == Why.UNCOLLECTED:
        return "is not a test that pytest finds there"
    if failed.why == Why.SKIPPED:
        return "is skipped"
    for fault in answer.faults:
        return f"fails on the model answer, with {fault.message or f'no end ({fault.kind})'}"
    return "fails on the model answer" + f", at its line {failed.line}" * bool(failed.line)


def text_at(text: str, tree: ast.Module, line: int) -> TestText | None:
    """The function, or else the top-level statement, in which a test stopped."""
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    if not around:
        return None
    functions = [node for node in around if isinstance(node, ast.FunctionDef)]
    whole, statement = (functions or around)[0], around[-1]
    parameters = [node.arg for node in ast.walk(whole) if isinstance(node, ast.arg)]
    loops = (node.target for node in around if isinstance(node, ast.For))
    turning = [part.id for own in loops for part in ast.walk(own) if isinstance(part, ast.Name)]
    heads = (
        item.context_expr for node in around if isinstance(node, ast.With) for item in node.items
    )
    calls = [
        node for node in (*heads, getattr(statement, "value", None)) if isinstance(node, ast.Call)
    ]
    awaited = [call.args[0] for call in calls if "aises" in last_name(call.func) and call.args]
    return TestText(
        text.split("\n")[whole.lineno - 1 : statement.end_lineno],
        statement.lineno - whole.lineno,
        (*parameters, *turning),
        "".join(map(ast.unparse, awaited[-1:])),
    )


KIND = Tests()
