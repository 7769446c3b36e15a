"""What each criterion is worth, and an assignment's other settings, and their text as TOML."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace

from harness.model import marks
from harness.model.flags import Flag
from harness.model.lateness import LatePolicy
from harness.model.settings import OPTION_SECTIONS, Options

RUBRIC_FORMAT = 1
ASSIGNMENT_FILE = "assignment.toml"
RUNS, PROVIDED_UNCHANGED = "rules.runs", "rules.provided_unchanged"
BUILT_IN = {
    "marks": (
        *("tests.own", "style.header", "style.docstrings", "style.comments", "style.names"),
        *("style.constants", "style.decomposition", "tests.pass", "tests.catch"),
    ),
    "deductions": (
        *("rules.break_continue", "rules.imports", "rules.banned", PROVIDED_UNCHANGED),
        *("rules.signatures", "rules.helpers_private", RUNS, "rules.files"),
    ),
}


def criterion_id(name: str) -> str:
    """adjustments.csv has words of its own beside the ids, so a function `total` is "total()"."""
    return f"{name}()" if name in ("total", "bonus", "extension", *Flag) else name


@dataclass(frozen=True)
class Rubric:
    """Criteria that are switched off are absent from `marks` and `deductions`."""

    title: str
    marks: Mapping[str, float]  # The manual ones too.
    manual: tuple[str, ...]
    deductions: Mapping[str, float]
    late: LatePolicy
    thresholds: Mapping[str, float]
    options: Options
    listed: tuple[str, ...] = field(compare=False)  # What assignment.toml names, even as "off".

    @property
    def criterion_ids(self) -> tuple[str, ...]:
        return (*self.marks, *self.deductions)

    @property
    def max_score(self) -> float:
        return marks.total(self.marks.values())

    def unweighted(self) -> "Rubric":
        """All of it that running code can depend on. A cache keyed by this outlasts new weights."""
        no_marks, no_deductions = dict.fromkeys(self.marks, 0), dict.fromkeys(self.deductions, 0)
        return replace(self, marks=no_marks, deductions=no_deductions, late=LatePolicy())

    def worth(self, name: str) -> float | None:
        """What a decision on a criterion, or on the total, is out of."""
        return (
            self.max_score if name == "total" else self.marks.get(name, self.deductions.get(name))
        )

    def to_toml(self, default: "Rubric", only_changes: bool = False) -> str:
        """A file that reads back as this rubric, even if the default weights change."""
        sections, usual = self._sections(default), default._sections(default)
        lines = [f"format = {RUBRIC_FORMAT}"]
        if self.title != default.title:
            lines.append(f"title = {_toml(self.title)}")
        for section, entries in sections.items():
            is_brief = only_changes or section in OPTION_SECTIONS
            same = usual[section].items() if is_brief else ()
            if kept := [entry for entry in entries.items() if entry not in list(same)]:
                lines += ["", f"[{section}]", *(f"{_toml(k)} = {_toml(v)}" for k, v in kept)]
        return "\n".join(lines) + "\n"

    def _sections(self, default: "Rubric") -> dict[str, Mapping[str, object]]:
        weights = dict.fromkeys(default.marks, "off") | dict(self.marks)
        manual = {*self.manual, *default.manual}
        sections: dict[str, Mapping[str, object]] = {
            "marks": {name: worth for name, worth in weights.items() if name not in manual},
            "manual": {name: worth for name, worth in weights.items() if name in manual},
            "deductions": dict.fromkeys(default.deductions, "off") | dict(self.deductions),
            "late": {key: value for key, value in self.late._asdict().items() if value != ""},
            "thresholds": self.thresholds,
        }
        return sections | {
            section: {setting.name: getattr(self.options, setting.name) for setting in fields(kind)}
            for section, kind in OPTION_SECTIONS.items()
        }


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
