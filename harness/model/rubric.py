"""What each criterion is worth, read from TOML."""

import json
import math
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from harness.model import marks
from harness.model.errors import InputError, did_you_mean

RUBRIC_FORMAT = 1
MAX_MARK = 10_000
LATE_POLICIES = ("zero", "deduct", "ignore")
_SECTIONS = ("marks", "deductions", "late", "thresholds")


@dataclass(frozen=True)
class Rubric:
    """Criteria that are switched off are absent from `marks` and `deductions`."""

    marks: Mapping[str, float]
    deductions: Mapping[str, float]
    late_policy: str
    late_deduction: float
    thresholds: Mapping[str, float]

    @property
    def criterion_ids(self) -> tuple[str, ...]:
        return (*self.marks, *self.deductions)

    @property
    def max_score(self) -> float:
        return marks.total(self.marks.values())

    def to_toml(self, default: "Rubric") -> str:
        """A file that reads back as this rubric, even if the default weights change."""
        sections: dict[str, Mapping[str, object]] = {
            "marks": dict.fromkeys(default.marks, "off") | dict(self.marks),
            "deductions": dict.fromkeys(default.deductions, "off") | dict(self.deductions),
            "late": {"policy": self.late_policy, "deduction": self.late_deduction},
            "thresholds": self.thresholds,
        }
        lines = [f"format = {RUBRIC_FORMAT}"]
        for section, entries in sections.items():
            lines += ["", f"[{section}]"]
            lines += [f'"{key}" = {json.dumps(value)}' for key, value in entries.items()]
        return "\n".join(lines) + "\n"


def parse_rubric(default_text: str, edited_text: str = "", origin: str = "the rubric") -> Rubric:
    """The default rubric, changed by whatever the edited one sets."""
    settings = _read_sections(default_text, "the default rubric")
    for section, entries in _read_sections(edited_text, origin).items():
        for key, value in entries.items():
            _refuse_unknown(section, key, settings, origin)
            settings[section][key] = value
    policy = settings["late"]["policy"]
    if policy not in LATE_POLICIES:
        raise InputError(
            f"{origin}: the late policy {policy!r} is not one of {', '.join(LATE_POLICIES)}."
            + did_you_mean(str(policy), LATE_POLICIES)
        )
    return Rubric(
        marks=_weights(settings["marks"], origin),
        deductions=_weights(settings["deductions"], origin),
        late_policy=policy,
        late_deduction=_number("deduction", settings["late"]["deduction"], origin),
        thresholds={
            key: _number(key, value, origin) for key, value in settings["thresholds"].items()
        },
    )


def _read_sections(text: str, origin: str) -> dict[str, dict[str, Any]]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{origin} is not valid TOML: {error}. Compare it with what `solgrade rubric` prints."
        ) from None
    if (version := document.pop("format", RUBRIC_FORMAT)) != RUBRIC_FORMAT:
        raise InputError(
            f"{origin} has the format {version!r}, which this solgrade cannot read. "
            "Write `format = 1` with no quotes or, for a newer file, upgrade solgrade."
        )
    for section, entries in document.items():
        if section not in _SECTIONS or not isinstance(entries, dict):
            raise InputError(
                f'{origin}: "{section}" is not a section. Settings go under '
                f"{', '.join(f'[{name}]' for name in _SECTIONS)}."
                + did_you_mean(section, _SECTIONS)
            )
    return {section: dict(_flatten(entries)) for section, entries in document.items()}


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted `a.b = 1` as a nested table; people mean the id "a.b"."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _refuse_unknown(
    section: str, key: str, known: Mapping[str, Mapping[str, Any]], origin: str
) -> None:
    if key in known[section]:
        return
    home = next((name for name, entries in known.items() if key in entries), None)
    advice = f" It belongs under [{home}]." if home else did_you_mean(key, known[section])
    advice = advice or " `solgrade rubric` lists every setting."
    raise InputError(f'{origin}: [{section}] has no setting "{key}".{advice}')


def _weights(entries: Mapping[str, Any], origin: str) -> dict[str, float]:
    return {
        key: _number(key, value, origin, ', or "off"')
        for key, value in entries.items()
        if value is not False and str(value).lower() != "off"
    }


def _number(key: str, value: Any, origin: str, alternative: str = "") -> float:
    in_range = type(value) in (int, float) and 0 <= value <= MAX_MARK
    if not in_range or not math.isclose(marks.tidy(value), value):
        raise InputError(
            f'{origin}: "{key}" is {value!r}. Write a number from 0 to {MAX_MARK} with at most '
            f"two decimals and no quotes{alternative}."
        )
    return marks.tidy(value)
