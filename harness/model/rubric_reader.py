"""Reading a rubric from TOML, and refusing a mistake with its line, its cause and its fix."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NoReturn, get_args, get_type_hints

from harness.model import marks
from harness.model.former_names import current_name
from harness.model.lateness import LatePolicy
from harness.model.messages import InputError, did_you_mean
from harness.model.records import RecordError, structure
from harness.model.rubric import ASSIGNMENT_FILE, BUILT_IN, RUBRIC_FORMAT, Rubric, criterion_id
from harness.model.setting_types import Mark
from harness.model.settings import OPTION_SECTIONS, THRESHOLDS, Options

_WEIGHTED = ("marks", "manual", "deductions")
# By section, each setting's type.
_TYPES: dict[str, dict[str, Any]] = {
    "late": get_type_hints(LatePolicy, include_extras=True),
    "thresholds": dict.fromkeys(THRESHOLDS, Mark),
    **{name: get_type_hints(kind, include_extras=True) for name, kind in OPTION_SECTIONS.items()},
}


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
    settings: dict[str, dict[str, Any]] = {name: {} for name in (*_WEIGHTED, *_TYPES)}
    title = _RubricFile(assignment_text, assignment_origin).apply(settings, may_add=True)
    listed = tuple(name for section in _WEIGHTED for name in settings[section])
    title = _RubricFile(edited_text, origin).apply(settings, may_add=False) or title
    automatic, manual, deductions = (
        {name: worth for name, worth in settings[section].items() if worth is not None}
        for section in _WEIGHTED
    )
    options = {key: value for name in OPTION_SECTIONS for key, value in settings[name].items()}
    return Rubric(
        title or "Assignment",
        automatic | manual,
        tuple(manual),
        deductions,
        LatePolicy(**settings["late"]),
        THRESHOLDS | settings["thresholds"],
        Options(**options),
        listed,
    )


class _RubricFile:
    def __init__(self, text: str, origin: str) -> None:
        self._text, self._origin = text, origin

    def apply(self, settings: dict[str, dict[str, Any]], may_add: bool) -> str:
        """Put this file's lines into `settings`, with None for "off". Returns its title."""
        document = self._parsed()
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

    def _parsed(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            if "“" in self._text:
                fix = "Retype its curly quotes as straight ones."
            elif "\xa0" in self._text:
                fix = "It has a hard space: retype the spaces there."
            else:
                fix = "Compare it with what `solgrade rubric` prints."
            raise InputError(f"{self._origin} is not valid TOML: {error}. {fix}") from None

    def _check_key(
        self, section: str, key: str, settings: Mapping[str, Mapping[str, Any]], may_add: bool
    ) -> None:
        known = {
            name: [*_TYPES.get(name, entries), *BUILT_IN.get(name, ())]
            for name, entries in settings.items()
        }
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
            return None if is_off else self._typed(key, value, Mark, ', or "off"')
        return self._typed(key, value, _TYPES[section][current_name(key)])

    def _typed(self, key: str, written: object, kind: Any, alternative: str = "") -> Any:
        base, form = get_args(kind)
        written = written.isoformat() if isinstance(written, date) else written
        misfit = f'"{key}" is {written!r}. Write {form.wanted}{alternative}.'
        try:
            value = structure(written, base)
        except RecordError:
            self._refuse(key, misfit)
        if problem := form.objection(value) if form.fits(value) else misfit:
            self._refuse(key, problem)
        return marks.tidy(value) if kind is Mark else value

    def _refuse(self, key: str, problem: str) -> NoReturn:
        raise InputError(f"{place_in(self._text, self._origin, key)}: {problem}")


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted `a.b = 1` as a nested table; people mean the id "a.b"."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
