"""The text of a drafted cases.py and assignment.toml."""

import json
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from harness.drafting.classes import ClassPlan, snake_case
from harness.model import marks
from harness.model.required_interface import module_name
from harness.model.rubric import PROVIDED_UNCHANGED
from harness.values.literals import literal

WIDTH, TOTAL_MARKS = 100, 100
TOOLS = ("case", "figures", "look", "make_calls", "raises", "run")
_PACKAGES = (("numpy", "np"), ("pandas", "pd"))
_SETTINGS = """
# Take the # off a line to switch it on. `solgrade validate` then checks the model answer by it.
# "tests.own" = 5
# "style.header" = 2
# "style.docstrings" = 4
# "style.comments" = 2
# "style.names" = 2
# "style.constants" = 2
# "style.decomposition" = 3

[manual]
# design = 5   # Marked by a person.
{manual}
[deductions]
{deductions}"rules.runs" = {runs}
# "rules.files" = 1
# "rules.imports" = 5
# "rules.banned" = 5
# "rules.break_continue" = 5
# "rules.signatures" = 2
{provided}# "rules.helpers_private" = 2

[cases]
prompts = "free"   # Or "exact", if the handout gives their words.
ignore = ["blank_lines"]   # You can add "case", "spacing", "punctuation" and "labels".
# now = 2020-03-01T12:00:00

[rules]
# allowed_imports = ["math"]
# banned = ["sorted", ".sort"]

[late]
# With no policy, late work is held until a person decides.
# policy = "deduct"   # Or "zero", or "ignore".
# deduction = 10
"""


class Group(NamedTuple):
    """One aspect, ready to be written."""

    criterion: str
    label: str
    title: str
    parameters: Sequence[str]
    inputs: Sequence[tuple[Any, ...]]
    lines: Sequence[str]
    weight: int = 1
    helper: Sequence[str] = ()  # The lines of a function that `lines` call.
    view: str = ""
    hidden: Sequence[tuple[Any, ...]] = ()  # More inputs, which the kit lacks.
    module: str = ""  # A file that its lines import whole.


def rubric_text(
    title: str,
    groups: Sequence[Group],
    manual: Sequence[str] = (),
    deductions: Mapping[str, int] = {},
    tested: Mapping[str, float] = {},
    packages: Sequence[str] = (),
) -> str:
    """`manual` has the members that no case can mark. `deductions` are beside the usual ones.

    `tested` are the criteria of a course's tests, each with its marks if the course gives any.
    """
    every = dict.fromkeys([*tested, *(group.criterion for group in groups)])
    names = [name for name in every if name not in deductions]
    shares = zip([*names, *manual], _shares(len(names) + len(manual)), strict=True)
    entries = [f'"{name}" = {tested.get(name) or worth}' for name, worth in shares]
    lines = ["format = 1", f"title = {json.dumps(title, ensure_ascii=False)}", "", "[marks]"]
    settings = _SETTINGS.format(
        manual="".join(f"{entry}\n" for entry in entries[len(names) :]),
        deductions="".join(
            f'"{name}" = {cost}   # For breaking the code that the starter gives.\n'
            for name, cost in deductions.items()
        ),
        runs=marks.tidy(sum(tested.values()) / 20) or 5,
        provided="" if PROVIDED_UNCHANGED in deductions else f'# "{PROVIDED_UNCHANGED}" = 3\n',
    )
    settings += f"\n[environment]\npackages = {json.dumps(packages)}\n" * bool(packages)
    return "\n".join([*lines, *entries[: len(names)], settings])


def _shares(count: int) -> list[float]:
    """As even as whole marks can be."""
    if count > TOTAL_MARKS:
        return marks.split(TOTAL_MARKS, [1] * count)
    return [TOTAL_MARKS // count + (index < TOTAL_MARKS % count) for index in range(count)]


def cases_text(
    groups: Sequence[Group], classes: Iterable[ClassPlan], homes: Mapping[str, str]
) -> str:
    """`homes` has the file of each of the reference's functions and classes."""
    criteria = {group.criterion for group in groups}
    is_ambiguous = len({criterion.rpartition(".")[2] for criterion in criteria}) < len(criteria)
    blocks = [_function(group, _name_of(group, is_ambiguous, homes)) for group in groups]
    helpers = ["\n".join(lines) for owner in classes for lines in owner.helpers()]
    helpers += dict.fromkeys("\n".join(group.helper) for group in groups if group.helper)
    blocks[:0] = [
        helper for helper in helpers if helper[4 : helper.index("(") + 1] in "".join(blocks)
    ]
    words = set(re.findall(r"(?<![.\w\"`])\w+(?=[(.])", "\n".join(blocks)))
    imports = [
        f"from {module_name(file)} import {', '.join(names)}"
        for file in dict.fromkeys(homes.values())
        if (names := sorted(name for name, home in homes.items() if home == file and name in words))
    ]
    imports[:0] = [f"import {name} as {short}" for name, short in _PACKAGES if short in words]
    imports += [
        f"import {module_name(file)}"
        for file in dict.fromkeys(g.module for g in groups if g.module)
    ]
    tools = ", ".join(name for name in TOOLS if name in words and name not in homes)
    head = "\n".join([*imports, "", f"from harness.authoring import {tools or 'case'}"]).lstrip()
    return "\n\n\n".join([head, *blocks]) + "\n"


def _name_of(group: Group, with_class: bool, taken: Container[str]) -> str:
    subject = group.criterion if with_class else group.criterion.rpartition(".")[2]
    name = re.sub("_+", "_", f"{snake_case(subject.replace('.', '_'))}_{group.label}")
    return f"{name}_case" if name in taken else name


def _function(group: Group, name: str) -> str:
    options = [f'"{group.criterion}"', *([f"weight={group.weight}"] if group.weight > 1 else [])]
    options += [f"view={group.view}"] if group.view else []
    lists = {
        name: [python_text(given[0] if len(given) == 1 else given) for given in inputs]
        for name, inputs in (("each", group.inputs), ("hidden", group.hidden))
        if group.parameters and inputs
    }
    whole = {name: f"{name}=[{', '.join(texts)}]" for name, texts in lists.items()}
    mark = f"@case({', '.join([*options, *whole.values()])})"
    if len(mark) > WIDTH:
        rows = [f"    {option}," for option in options]
        for key, texts in lists.items():
            apart = [f"    {key}=[", *(f"        {text}," for text in texts), "    ],"]
            rows += apart if len(whole[key]) + 5 > WIDTH else [f"    {whole[key]},"]
        mark = "\n".join(["@case(", *rows, ")"])
    title = json.dumps(group.title, ensure_ascii=False)[1:-1]
    title = title if '\\"' * 3 in title else re.sub(r"\\(.)", _unless_a_quote, title)
    body = (f"    {line}" for line in (f'"""{title}"""', *group.lines))
    return "\n".join([mark, f"def {name}({', '.join(group.parameters)}):", *body])


def _unless_a_quote(escape: re.Match[str]) -> str:
    return '"' if escape[1] == '"' else escape[0]


def python_text(value: Any) -> str:
    """With double quotes, as the rest of the file has."""
    text = literal(value)
    return text if '"' in text or "\\" in text else text.replace("'", '"')
