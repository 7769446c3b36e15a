"""The manual's pages, as fenced blocks, links and headings."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from tests.support.programs import ROOT

_FENCED = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
_CODE = re.compile(r"`([^`]+)`")


@dataclass
class Block:
    language: str
    attributes: dict[str, str]  # As in ```toml save=late.toml
    text: str


@dataclass
class Page:
    path: Path

    @property
    def name(self):
        return self.path.relative_to(ROOT).as_posix()

    @property
    def text(self):
        return self.path.read_text("utf-8")

    @property
    def prose(self):
        return _FENCED.sub("", self.text)

    @property
    def introduction(self):
        return self.text.partition("```")[0]

    @property
    def blocks(self):
        blocks = []
        for label, text in _FENCED.findall(self.text):
            language, *attributes = shlex.split(label) or [""]
            blocks.append(Block(language, dict(word.split("=") for word in attributes), text))
        return blocks

    @property
    def inline_code(self):
        return [" ".join(code.split()) for code in _CODE.findall(self.prose)]

    @property
    def links(self):
        """The file and the anchor of each."""
        targets = re.findall(r"\]\(([^)]+)\)", _CODE.sub("code", self.prose))
        parts = (target.partition("#") for target in targets if "://" not in target)
        return [
            ((self.path.parent / file).resolve() if file else self.path, anchor)
            for file, _, anchor in parts
        ]

    @property
    def anchors(self):
        """As GitHub makes them."""
        headings = re.findall(r"^#+ (.+)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in headings}


PAGES = [Page(path) for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))]


def page_at(name):
    return Page(ROOT / "docs" / name)


def shows(shown, real):
    """Whether `shown` is all of `real`, where `...` stands for anything and spacing is free."""
    parts = (re.escape(" ".join(part.split())) for part in shown.split("..."))
    return bool(re.fullmatch(".*?".join(parts), " ".join(real.split())))
