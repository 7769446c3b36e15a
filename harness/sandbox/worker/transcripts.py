"""What `run` gives a case: a program's transcript, and the parts of it that may be looked at."""

import re
from collections.abc import Mapping
from typing import Self

from harness.model.cases import Seen
from harness.model.dialogue import Dialogue, Role
from harness.model.leeway import CASE, Leeway
from harness.model.printed_text import numbers_in


class Part:
    """A value that `look` knows the origin of."""

    seen: Seen


class _LastLine(str, Part):
    seen = Seen.LAST_LINE


class _Numbers(list[int | float], Part):
    seen = Seen.NUMBERS


class _Matches(list[str], Part):
    seen = Seen.MATCHES


class WrittenFile(str, Part):
    seen = Seen.FILE
    name: str
    is_written: bool
    picture: object = None  # In place of its text.


class Transcript(str, Part):
    """All that a terminal would show, with the typed lines in their places."""

    seen = Seen.TRANSCRIPT
    _output: list[str]
    _files: Mapping[str, object]
    _leeway: Leeway

    @classmethod
    def of(cls, dialogue: Dialogue, files: Mapping[str, object], leeway: Leeway) -> Self:
        free = (Role.PROMPT, Role.LAST_WORDS) if leeway.has_free_prompts else (Role.PROMPT,)
        made = cls(dialogue.text)
        made._output = [line.text for line in dialogue.lines() if line.role not in free]
        made._files, made._leeway = files, leeway
        return made

    @property
    def last_line(self) -> str:
        """The last that is not blank. Like the other parts, it has no prompt and nothing typed."""
        return _LastLine(next(filter(None, reversed(self._output)), ""))

    @property
    def numbers(self) -> list[int | float]:
        return _Numbers(number for line in self._output for number in numbers_in(line))

    def matching(self, pattern: str | re.Pattern[str]) -> list[str]:
        """Each piece that the regular expression matches, or its groups if it has any."""
        own = re.compile(pattern)
        flags = own.flags | re.MULTILINE | (re.IGNORECASE if CASE in self._leeway.ignored else 0)
        matches = re.finditer(own.pattern, "\n".join(self._output), flags)
        return _Matches(" ".join(filter(None, match.groups())) or match[0] for match in matches)

    def file(self, name: str) -> str:
        """The text that this run wrote there, or nothing."""
        content = self._files.get(name, "")
        written = WrittenFile(content if isinstance(content, str) else "")
        written.picture = None if isinstance(content, str) else content
        written.name, written.is_written = name, name in self._files
        return written
