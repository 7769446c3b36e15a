"""The settings of assignment.toml, beside its weights. See docs/reference/assignment-toml.md.

A new setting is one field: its name, its type and its default. A type's `Form` says what fits it.
"""

from dataclasses import dataclass

from harness.model.setting_types import (
    BannedNames,
    Ignorable,
    Moment,
    Names,
    Patterns,
    Prompts,
    Requirements,
    Seconds,
    Steps,
    Switch,
    Text,
    Tolerance,
)


@dataclass(frozen=True)
class RulesSection:
    allowed_imports: Names = ()
    banned: BannedNames = ()
    exact_starter: Switch = True
    main_jobs: Names = ()


@dataclass(frozen=True)
class StyleSection:
    docstring_for_main: Switch = False
    comment_as_docstring: Switch = True


@dataclass(frozen=True)
class CasesSection:
    steps: Steps = 3_000_000
    slow: Names = ()
    printing: Names = ("*",)
    tolerance: Tolerance = 1e-9
    prompts: Prompts = "exact"
    ignore: Ignorable = ()
    now: Moment = ""
    show_hidden: Switch = False


@dataclass(frozen=True)
class FilesSection:
    never_extra: Patterns = ()
    sample: Text = ""
    tests: Text = ""


@dataclass(frozen=True)
class EnvironmentSection:
    packages: Requirements = ()
    seconds: Seconds = 4


@dataclass(frozen=True)
class Options(EnvironmentSection, FilesSection, CasesSection, StyleSection, RulesSection):
    """The settings of all those sections. No two may have the same name."""


OPTION_SECTIONS: dict[str, type] = {
    "rules": RulesSection,
    "style": StyleSection,
    "cases": CasesSection,
    "files": FilesSection,
    "environment": EnvironmentSection,
}
# Each is a `Mark`. Their names have dots, so they cannot be fields.
THRESHOLDS: dict[str, float] = {
    "one_edit.keeps_share": 0,
    "form.share": 0.05,
    "docstrings.share_each": 0.25,
    "decomposition.share_each": 0.5,
    "comments.enough": 2,
    "comments.min_statements": 20,
    "names.min_poor": 5,
    "names.review_share": 0.22,
    "names.fail_share": 0.33,
    "names.max_length": 32,
    "constants.review_uses": 7,
    "constants.fail_uses": 10,
    "constants.fail_repeats": 3,
    "decomposition.review_statements": 45,
    "decomposition.fail_statements": 60,
    "decomposition.main_jobs_review_statements": 34,
    "decomposition.main_jobs_fail_statements": 38,
}
