"""The criteria that every assignment may switch on: rules, style and the student's own tests."""

from harness.checks import comments, header, own_tests, privacy, restrictions, style
from harness.model.evidence import Check

CHECKS: dict[str, Check] = {
    "tests.own": own_tests.check,
    "style.header": header.check,
    "style.docstrings": comments.docstrings,
    "style.comments": comments.comments,
    "style.names": style.names,
    "style.constants": style.constants,
    "style.decomposition": style.decomposition,
    "rules.break_continue": restrictions.break_continue,
    "rules.imports": restrictions.imports,
    "rules.banned": restrictions.banned,
    "rules.provided_unchanged": restrictions.provided_unchanged,
    "rules.signatures": restrictions.signatures,
    "rules.helpers_private": privacy.check,
    "rules.runs": restrictions.runs,
    "rules.files": restrictions.files,
}
