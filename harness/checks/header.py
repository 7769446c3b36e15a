"""style.header: each file opens by naming its author and collaborators."""

import ast
import difflib
import re

from harness.checks.authorship import own_code_in
from harness.model.evidence import Evidence, Verdict
from harness.model.result import Finding
from harness.model.source import Source, is_bare_constant
from harness.source.code_text import masked

EXAMPLE = "Start the file with `# Author: your name` and `# Collaborators/References: none`."
MAX_HEADER_LINES = 80
MAX_WORDS_IN_A_NAME = 4
LABEL_CUTOFF = 0.8
_LABELS = ("author", "collaborators", "references")

_AUTHOR = re.compile(
    r"(?<!file )(?<!program )(?<!assignment )(?<!module )(?<!course )(?<!project )"
    r"\b(?:(?:author(?:\(s\)|s)?|(?:student |full )?names?|student|programmer|developer|owner|by)"
    r"\s*[:=-]|author(?:ed by)?\b|(?:written|created|made|coded|submitted|completed|done) by\b"
    r"|(?-i:(?:^By|\bby|(?<=[-,.] )By)(?= +[^\Wa-z\d]))|copyright\b)[\s:=-]*(?P<entry>.*)",
    re.IGNORECASE,
)
_CREDITS = re.compile(
    r"(?:\b(?:coll?ab\w*|referenc\w*|refs?|acknowledg\w*|citations?|credits?|(?:re)?sources?(?=\s*[:/]"
    r"| used| consulted)|partners?|help(?=\s*:))\b(?:\(s\))?(?:\s*(?:[/&,]|and|or|used)\s*)*)+"
    r"[\s:=-]*(?P<entry>.*)",
    re.IGNORECASE,
)
_CREDIT_SENTENCE = re.compile(
    r"worked (?:with|alone|on)|own work|help(?:ed)? (?:from|by)|no (?:outside )?help|consulted"
    r"|discussed with|by myself|on my own|no (?:outside |other |external )?(?:re)?sources",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(
    r"\W*(?:(?:your|insert|enter|my)\b.*name.*|name(?: here)?|to ?do)?\W*$", re.I
)
_LABEL = re.compile(r"[\w /()]{1,40}:(?!//)")
_NAME_SEPARATORS = re.compile(r" - |[,(|/\d]")
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "da", "di", "la", "le", "bin", "al"})
_NOT_A_NAME = re.compile(
    r"\b(?:assignment|lab|exercise|class(?:es)?|main|program|game|data|science|computing|computer"
    r"|university|py|to ?do|linked|collab\w*|references?|homework|project|problem|question|task"
    r"|solution|part|python|final|simple|the|of|and|for|with|version|fall|winter|spring|term"
    r"|\w{3,}(?:tions?|ators?|ments?|ithms?|tures?|ware|izer|iser|verter|ics))\b",
    re.IGNORECASE,
)


def check(evidence: Evidence) -> Verdict:
    # A missing or empty file has cost its own criteria already.
    sources = [source for source in evidence.sources.values() if source.tree.body]
    names = " ".join(
        [evidence.rubric.title, *evidence.interface.files, *evidence.interface.classes]
    )
    topic = _words_of(names)
    findings, missing, doubtful = [], 0, False
    for source in sources:
        lines = _header_lines(source)
        # A title's words come again in the code, and a person's name does not.
        code = "" if _entry(_AUTHOR, lines) else masked(source.text)
        words = topic | (_words_of(code) - _words_of(evidence.submission.student.name))
        has_author, credits = _names_an_author(lines, topic, words), _credits(lines)
        if not has_author:
            missing += 1
            message = f"The top of {source.name} does not name its author."
            findings.append(Finding(message, source.name, 1, "no author", hint=EXAMPLE))
        if credits is None or not (credits or has_author):
            missing += 1
            message = f"The top of {source.name} says nothing of collaborators or references."
            findings.append(
                Finding(message, source.name, 1, "no collaborators entry", hint=EXAMPLE)
            )
        elif not credits:
            doubtful = True
            message = f"The collaborators and references entry of {source.name} is blank."
            hint = 'Write "none" if there are none.'
            findings.append(Finding(message, source.name, 1, "a blank entry", hint=hint))
    lost = missing / (2 * len(sources)) if sources else 1
    return Verdict(
        lost, tuple(findings), doubtful, todo=lost == 1 and not own_code_in(evidence).is_started
    )


def _words_of(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]{3,}", text)}


def _respelled(line: str) -> str:
    """A label that is misspelled is still that label."""
    label = re.match(r"[A-Za-z]{4,14}(?=\s*+(?:\(s\))?\s*[:/])", line)
    close = label and difflib.get_close_matches(label[0].lower(), _LABELS, 1, LABEL_CUTOFF)
    return close[0] + line[label.end() :] if label and close else line


def _header_lines(source: Source) -> list[str]:
    """The comments and strings above the first code other than an import."""
    end = len(source.lines)
    for statement in source.tree.body:
        text_only = is_bare_constant(statement)
        passed_over = isinstance(statement, ast.Import | ast.ImportFrom | ast.Pass)
        if not (text_only or passed_over or source.code_at(statement.lineno).startswith("__")):
            end = statement.lineno - 1
            break
    lines = source.lines[: min(end, MAX_HEADER_LINES)]
    return [_respelled(line[:300].replace("__", " ").strip("#*\"'=-@| \t")) for line in lines]


def _entry(pattern: re.Pattern[str], lines: list[str]) -> list[str]:
    """What follows each label, on its own line or the next."""
    entries = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if match := pattern.search(line):
            is_code = following.startswith(("import ", "from "))
            carried = "" if _LABEL.match(following) or is_code else following
            entries.append(match["entry"] or carried)
    return entries


def _names_an_author(lines: list[str], topic: set[str], in_code: set[str]) -> bool:
    entries = [_CREDITS.sub("", entry) for entry in _entry(_AUTHOR, lines)]
    if entries:
        given = (
            entry
            for entry in entries
            if not _PLACEHOLDER.match(entry) and not entry.endswith(".py")
        )
        named = (_NOT_A_NAME.sub("", entry) for entry in given)
        return any(
            re.search(r"[^\W\d]|\d{5}", name)
            for name in named
            if not (_words_of(name) and _words_of(name) <= topic)
        )
    unlabelled = (line for line in lines if ":" not in line)
    parts = (part for line in unlabelled for part in _NAME_SEPARATORS.split(line))
    return any(
        _is_a_name(part) and topic.isdisjoint(words) and not (words and words <= in_code)
        for part in parts
        for words in [_words_of(part)]
    )


def _is_a_name(text: str) -> bool:
    words = [word for word in text.split() if word not in _PARTICLES]
    if not words or len(words) > MAX_WORDS_IN_A_NAME or _NOT_A_NAME.search(text):
        return False
    if words[0].lower() == "by":
        return len(words) > 1
    has_no_capitals = text.strip().isalpha() and text.upper() == text.lower()
    return has_no_capitals or (len(words) > 1 and all(word[0].isupper() for word in words))


def _credits(lines: list[str]) -> bool | None:
    """True if something is said, False for a blank entry, None for no entry."""
    if any(_CREDIT_SENTENCE.search(line) for line in lines):
        return True
    entries = _entry(_CREDITS, lines)
    sentences = [line for line in lines if _CREDITS.search(line) and not _CREDITS.match(line)]
    return (any(entries) or bool(sentences)) if entries else None
