"""What each criterion is worth, and an assignment's other settings, read from TOML."""

import builtins
import json
import math
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from harness.model import marks
from harness.model.flags import Flag
from harness.model.former_names import current_name
from harness.model.lateness import POLICIES, LatePolicy
from harness.model.messages import InputError, did_you_mean

RUBRIC_FORMAT = 1
MAX_MARK = 10_000
ASSIGNMENT_FILE = "assignment.toml"
RUNS, PROVIDED_UNCHANGED = "rules.runs", "rules.provided_unchanged"
BUILT_IN = {
    "marks": (
        *("tests.own", "style.header", "style.docstrings", "style.comments", "style.names"),
        *("style.constants", "style.decomposition"),
    ),
    "deductions": (
        *("rules.break_continue", "rules.imports", "rules.banned", PROVIDED_UNCHANGED),
        *("rules.signatures", "rules.helpers_private", RUNS, "rules.files"),
    ),
}
_WEIGHTED = ("marks", "manual", "deductions")
# docs/rubric.md explains each.
_DEFAULTS: dict[str, dict[str, Any]] = {
    "late": LatePolicy()._asdict(),
    "thresholds": {
        "one_edit.keeps_share": 0,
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
    },
    "rules": {"allowed_imports": [], "banned": [], "exact_starter": True, "main_jobs": []},
    "style": {"docstring_for_main": False, "comment_as_docstring": True},
    "cases": {"steps": 3_000_000, "slow": [], "printing": ["*"], "tolerance": 1e-9},
    "files": {"never_extra": [], "sample": ""},
}
_OPTION_SECTIONS = ("rules", "style", "cases", "files")
_NAME_LISTS = ("allowed_imports", "banned", "main_jobs", "slow", "printing")


def criterion_id(name: str) -> str:
    """adjustments.csv has words of its own beside the ids, so a function `total` is "total()"."""
    return f"{name}()" if name in ("total", "bonus", "extension", *Flag) else name


@dataclass(frozen=True)
class Options:
    """The settings under [rules], [style], [cases] and [files]."""

    allowed_imports: tuple[str, ...]
    banned: tuple[str, ...]
    exact_starter: bool
    main_jobs: tuple[str, ...]
    docstring_for_main: bool
    comment_as_docstring: bool
    steps: int
    slow: tuple[str, ...]
    printing: tuple[str, ...]
    tolerance: float
    never_extra: tuple[str, ...]
    sample: str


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
            is_brief = only_changes or section in _OPTION_SECTIONS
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
        options = vars(self.options)
        return sections | {
            section: {key: options[key] for key in _DEFAULTS[section]}
            for section in _OPTION_SECTIONS
        }


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def place_in(text: str, origin: str, key: str) -> str:
    """The file, and the line that sets `key` or opens it as a section if one can be found."""
    name = r"""["']?\s*\.\s*["']?""".join(map(re.escape, key.split(".")))
    match = re.search(rf"""(?m)^[ \t]*\[?["']?{name}["']?[ \t]*[=\]]""", text)
    return f"{origin}, line {text.count(chr(10), 0, match.start()) + 1}" if match else origin


def parse_rubric(
    assignment_text: str,
    edited_text: str = "",
    origin: str = "the rubric",
    assignment_origin: str = ASSIGNMENT_FILE,
) -> Rubric:
    """The rubric of an assignment.toml, changed by whatever an edited one sets."""
    settings = {name: dict(_DEFAULTS.get(name, {})) for name in (*_WEIGHTED, *_DEFAULTS)}
    title = _RubricFile(assignment_text, assignment_origin).apply(settings, may_add=True)
    listed = tuple(name for section in _WEIGHTED for name in settings[section])
    title = _RubricFile(edited_text, origin).apply(settings, may_add=False) or title
    automatic, manual, deductions = (
        {name: worth for name, worth in settings[section].items() if worth is not None}
        for section in _WEIGHTED
    )
    options: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value
        for section in _OPTION_SECTIONS
        for key, value in settings[section].items()
    }
    return Rubric(
        title or "Assignment",
        automatic | manual,
        tuple(manual),
        deductions,
        LatePolicy(**settings["late"]),
        settings["thresholds"],
        Options(**options),
        listed,
    )


class _RubricFile:
    def __init__(self, text: str, origin: str) -> None:
        self._text, self._origin = text, origin

    def apply(self, settings: dict[str, dict[str, Any]], may_add: bool) -> str:
        """Put this file's lines into `settings`, with None for "off". Returns its title."""
        try:
            document = tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            curly = " Retype its curly quotes as straight ones." if "“" in self._text else ""
            curly = curly or " It has a hard space: retype the spaces there." * (
                "\xa0" in self._text
            )
            raise InputError(
                f"{self._origin} is not valid TOML: {error}."
                + (curly or " Compare it with what `solgrade rubric` prints.")
            ) from None
        if (version := document.pop("format", RUBRIC_FORMAT)) != RUBRIC_FORMAT:
            self._refuse(
                "format",
                f"this solgrade cannot read the format {version!r}. "
                "Write `format = 1` with no quotes or, for a newer file, upgrade solgrade.",
            )
        title = document.pop("title", "")
        if not isinstance(title, str):
            self._refuse("title", 'the title needs quotes, as in `title = "Lab 3"`.')
        for section, entries in document.items():
            if section not in settings or not isinstance(entries, dict):
                self._refuse(
                    section,
                    f'"{section}" is not a section. Settings go under '
                    f"{', '.join(f'[{name}]' for name in settings)}."
                    + did_you_mean(section, [*settings, "title", "format"]),
                )
            for written, value in _flatten(entries):
                key = criterion_id(written) if section in _WEIGHTED else current_name(written)
                self._check_key(section, key, settings, may_add)
                settings[section][key] = self._checked(section, written, value)
        return title.strip()

    def _check_key(
        self, section: str, key: str, settings: Mapping[str, Mapping[str, Any]], may_add: bool
    ) -> None:
        known = {name: [*entries, *BUILT_IN.get(name, ())] for name, entries in settings.items()}
        if key in known[section]:
            return
        rivals = _WEIGHTED if section in _WEIGHTED and may_add else known
        home = next((name for name in rivals if key in known[name]), None)
        if section in _WEIGHTED and not home and (may_add or section == "manual"):
            if not re.fullmatch(r"\w[\w .-]{0,79}", key.removesuffix("()")):
                self._refuse(
                    key, f'"{key}" cannot be a criterion. Use letters, digits, _ and dots.'
                )
            return
        advice = f" It belongs under [{home}]." if home else did_you_mean(key, known[section])
        advice = advice or f" It has {', '.join(known[section][:12]) or 'none'}."
        self._refuse(key, f'[{section}] has no setting "{key}".{advice}')

    def _checked(self, section: str, key: str, value: Any) -> Any:
        if section in _WEIGHTED:
            is_off = value is False or str(value).lower() == "off"
            return None if is_off else self._number(key, value, ', or "off"')
        default = _DEFAULTS[section][current_name(key)]
        if key == "policy" and value not in POLICIES:
            self._refuse(
                key,
                f"the late policy {value!r} is not one of {', '.join(POLICIES)}."
                + did_you_mean(str(value), POLICIES),
            )
        if section not in _OPTION_SECTIONS and not isinstance(default, bool):
            return value if key == "policy" else self._number(key, value)
        if isinstance(default, list):
            pattern = r"\*|\.?\w+(?:\.\w+)*" if key in _NAME_LISTS else r".+"
            is_right = isinstance(value, list) and all(
                isinstance(item, str) and re.fullmatch(pattern, item) for item in value
            )
            example = 'a list of names in quotes, such as ["one", "two"]'
        elif isinstance(default, bool | str):
            is_right = type(value) is type(default)
            example = "true or false" if isinstance(default, bool) else "text in quotes"
        else:
            most = 1 if key == "tolerance" else 10**9
            is_right = type(value) in (int, type(default)) and 0 <= value <= most
            example = f"a number from 0 to {most}, such as {default}"
        if not is_right:
            self._refuse(key, f'"{key}" is {value!r}. Write {example}.')
        for name in value if key == "banned" else ():
            owner, _, method = name.rpartition(".")
            is_method = any(hasattr(kind, method) for kind in (list, str, dict, set))
            if (
                is_method
                and (owner in ("list", "str", "dict", "set") or name == method)
                and not hasattr(builtins, name)
            ):
                self._refuse(key, f'"{name}" would ban nothing. For the method, write ".{method}".')
        return value

    def _number(self, key: str, value: Any, alternative: str = "") -> float:
        in_range = type(value) in (int, float) and 0 <= value <= MAX_MARK
        if not in_range or not math.isclose(marks.tidy(value), value):
            self._refuse(
                key,
                f'"{key}" is {value!r}. Write a number from 0 to {MAX_MARK} with at most '
                f"two decimals and no quotes{alternative}.",
            )
        return marks.tidy(value)

    def _refuse(self, key: str, problem: str) -> NoReturn:
        raise InputError(f"{place_in(self._text, self._origin, key)}: {problem}")


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted `a.b = 1` as a nested table; people mean the id "a.b"."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
