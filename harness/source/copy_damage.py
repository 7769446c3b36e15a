"""Undoing the damage that copying does to a file's text, so that it is still graded.

No line changes its number.

Each mender gives the ways in which its kind of damage could be undone, likeliest first. They are
used only on a file that does not compile.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise, takewhile

from harness.source.code_text import indent_of, masked

MOST = 0.6  # The share of a file's lines that makes something the rule there.
_NUMBER = re.compile(r"\s*0*(\d{1,5})")
_PROMPT = re.compile(r"(?:>>>|\.\.\.|In ?\[\d+\]:| +\.\.\.+:)(?: |$)")
_LONGEST_PROMPT = 500  # Trying the pattern on all of a long line of data takes minutes.
_SHELL = re.compile(
    r"(?:\(\S+\) )?(?:(?:PS )?[A-Z]:\\[^>]*+>|\S+@\S+(?: \S+)? ?[$%#]|\S+:\S+ \S+\$|[$%>](?= ))"
    r"|(?:python3?|py) +\S+\.py\b|=+ RESTART: "
)
_BANNER = re.compile(r'```\w*\s*$|Python \d\.\d+\.\d+ |Type "help"|\[(?:GCC|Clang) .*\] on \w+')
_SPACES = dict.fromkeys([0xA0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B)], " ")
_SPACES |= dict.fromkeys([0xAD, 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xFEFF], "")
_QUOTES = str.maketrans("“”„‟‘’‚‛", "\"\"\"\"''''")
_TYPESET = str.maketrans({"…": "...", "—": "--", "–": "-", "−": "-"})
_CURLY_STRING = re.compile(
    r"""#[^\n]*|["“”„]{3}.*?["“”]{3}|['‘’]{3}.*?['‘’]{3}"""
    r"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
    r"""|["“”„‟](?:[^"“”\\\n]|\\.)*+["“”]|['‘’‚‛][^\n]*?['‘’](?!\w)""",
    re.DOTALL,
)
_HEADER = re.compile(r"(?i)\s*(?:async|class|def|for|if|try|while|with)\b")
_PRINT_STATEMENT = re.compile(r"(?m)(?:^|(?<=[:;]))[ \t]*+print\b(?![ \t]*+[(=.,)\]])[ \t]*+")


def _common_start(texts: list[str]) -> str:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in columns)


def _without_line_numbers(text: str) -> Iterator[str]:
    lines = text.split("\n")
    found = {i: match for i, line in enumerate(lines) if (match := _NUMBER.match(line))}
    alone = [i for i, match in found.items() if not lines[i][match.end() :].strip()]
    in_step = sum(int(found[b][1]) - int(found[a][1]) == 1 for a, b in pairwise(found))
    written = sum(bool(line.strip()) for line in lines)
    if in_step < 2 or in_step < MOST * (written - len(alone)):
        return
    rests = {i: lines[i][match.end() :] for i, match in found.items()}
    gaps = [re.split(r"[^\s.:|)│]", rest)[0] for rest in rests.values() if rest.strip(" \t.:|)│")]
    gap = _common_start(gaps)
    yield "\n".join(rests[i][len(gap) :] if i in rests else line for i, line in enumerate(lines))
    # Numbers that are padded on the right leave the code in one column.
    for i, match in found.items():
        head = re.match(r"\s*\d+(?:\s*[|│]|[.:)])?", lines[i]) or match
        lines[i] = " " * head.end() + lines[i][head.end() :]
    yield from _without_margin("\n".join(lines))


def _without_prompts(text: str) -> Iterator[str]:
    lines, code = text.split("\n"), masked(text).split("\n")
    prompted = sum(bool(_PROMPT.match(line)) for line in lines)
    is_session = prompted > MOST * sum(bool(line.strip()) for line in lines)
    is_output = False
    for i, line in enumerate(lines):
        is_output = is_output and not re.match(r"(?:def|class|from|import|if) ", line)
        if prompt := _PROMPT.match(line if is_session else code[i]):
            lines[i] = line[prompt.end() :]
        elif _SHELL.match(code[i], 0, _LONGEST_PROMPT):
            lines[i], is_output = "", bool(re.search(r"\bpy(?:thon3?)? |RESTART", line))
            is_output = is_output and any(earlier.strip() for earlier in code[:i])
        elif is_session or is_output or (_BANNER.match(line) and code[i][:3] == line[:3]):
            lines[i] = ""
    yield "\n".join(lines)


def _with_plain_spaces(text: str) -> Iterator[str]:
    if not _SPACES.keys().isdisjoint(map(ord, masked(text))):
        yield text.translate(_SPACES)


def _with_straight_quotes(text: str) -> Iterator[str]:
    def straightened(match: re.Match[str]) -> str:
        whole, plain = match[0], match[0].translate(_QUOTES)
        width = 3 if len(whole) > 5 and plain[:3] in ('"""', "'''") else 1
        if whole[0] == "#" or (whole[:width], whole[-width:]) == (plain[:width], plain[-width:]):
            return whole
        # What curls quotes also joins three dots, or two dashes, into one character.
        return plain[:width] + whole[width:-width].translate(_TYPESET) + plain[-width:]

    if text != text.translate(_QUOTES):
        yield _CURLY_STRING.sub(straightened, text)
        yield text.translate(_QUOTES)


def _with_plain_signs(text: str) -> Iterator[str]:
    def plain(character: str) -> str:
        is_wide = "！" <= character <= "～"
        return unicodedata.normalize("NFKC", character) if is_wide else character

    signs = zip(text, masked(text), strict=True)
    yield "".join(plain(sign).translate(_TYPESET) if sign == seen else sign for sign, seen in signs)


def _without_margin(text: str) -> Iterator[str]:
    code = masked(text)
    indents = _indents_in(code)
    # A selection often starts at the first letter, and so leaves that line's margin behind.
    margins = [_common_start(indents), _common_start(indents[1:])]
    if header := _HEADER.match(code):
        end = _end_of_statement(code, header.end())
        is_whole = re.search(r":[^:]*[^\s:]$", _outside_brackets(code[header.end() : end]))
        # But what stands under `class` or `def` is indented by right.
        if not is_whole and _indents_in(code[end:])[:1] in ([], [margins[1]]):
            margins.pop()
    for margin in filter(None, dict.fromkeys(margins)):
        yield re.sub(f"(?m)^{margin}", "", text)


def _indents_in(code: str) -> list[str]:
    return [indent_of(line) for line in code.split("\n") if line.strip(" \t\0")]


def _outside_brackets(code: str) -> str:
    depths = accumulate((character in "([{") - (character in ")]}") for character in code)
    return "".join(character for character, depth in zip(code, depths, strict=True) if depth <= 0)


def _without_tabs(text: str) -> Iterator[str]:
    lines, code = text.split("\n"), masked(text).split("\n")
    indents = [indent_of(line) for line in code if line.strip()]
    if {"\t", " "} <= set("".join(indents)):
        steps = Counter(len(b) - len(a) for a, b in pairwise(indents) if "\t" not in a + b)
        usual = next((step for step, _ in steps.most_common() if step > 0), 4)
        for width in dict.fromkeys([usual, 4, 8, 2, 3 * usual, 4 * usual]):
            yield "\n".join(
                line if seen[:1] == "\0" else indent_of(line).expandtabs(width) + line.lstrip(" \t")
                for line, seen in zip(lines, code, strict=True)
            )


def _with_print_calls(text: str) -> Iterator[str]:
    code, parts, done = masked(text, keeping_lines=False), [], 0
    starts = list(_PRINT_STATEMENT.finditer(code))
    if not any(code[start.end() : start.end() + 1].strip() for start in starts):
        return  # A bare `print` is no error, and no sign of Python 2 by itself.
    for start in starts:
        if start.start() >= done:
            end = _end_of_statement(code, start.end())
            shown = text[start.end() : end]
            ending = ' end=" "' if shown.endswith(",") else ""
            parts += [text[done : start.end()].rstrip(" \t"), f"({shown}{ending})"]
            done = end
    yield re.sub(r"\braw_input\(", "input(", "".join([*parts, text[done:]]))


def _end_of_statement(code: str, start: int) -> int:
    depth, end = 0, start
    while end < len(code) and (depth > 0 or code[end] not in "\n;" or code[end - 1] == "\\"):
        depth += (code[end] in "([{") - (code[end] in ")]}")
        end += 1
    return start + len(code[start:end].rstrip())


# Each with its reason, which follows "Python cannot read line 3: ".
MENDERS: tuple[tuple[Callable[[str], Iterator[str]], str], ...] = (
    (_with_plain_spaces, "it has a hard or invisible space, which copying from a page leaves"),
    (_without_line_numbers, "line numbers were pasted in with the code"),
    (_without_prompts, "a prompt, or other text from round the code, was pasted in with it"),
    (_with_straight_quotes, "it has curly quotes, and Python needs straight ones"),
    (_with_plain_signs, "it has a dash or a bracket that only looks like the one on the keyboard"),
    (_without_margin, "the whole file is indented"),
    (_without_tabs, "tabs and spaces are mixed in the indentation"),
    (_with_print_calls, "`print` needs brackets round what it prints"),
)
