"""What a failure says of its cause, by which some edits are likelier than others."""

from collections.abc import Collection
from typing import NamedTuple

Option = tuple[float, str]  # Some code, and how likely it is to be what was meant.


class Symptom(NamedTuple):
    texts: tuple[tuple[str, str], ...] = ()  # The text that was expected, and the text that came.
    attribute: str = ""  # The one that is wrong, as a bare name.
    gave_none: bool = False
    endless: bool = False
    is_bottomless: bool = False  # It calls itself for ever.
    undefined: str = ""  # A variable that was read before it had a value.
    lacking: str = ""  # A key or an item that was looked for in vain.
    is_mistyped: bool = False
    is_about_text: bool = False  # The case has text with capitals, or with spaces at an end.
    unraised: Collection[str] = ()  # If the reference raised here: what it may have been.
    uncalled: Collection[str] = ()  # Functions that the reference called here, and this did not.
    variables: Collection[str] = ()  # Those of the line at which the fault showed.
