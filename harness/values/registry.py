"""Every kind of value. A new one is a file in `kinds/` and a place in this list."""

from typing import Any

from harness.values.kind import Kind
from harness.values.kinds.chains import Chains
from harness.values.kinds.collections import Collections
from harness.values.kinds.descriptions import Descriptions
from harness.values.kinds.objects import Objects
from harness.values.kinds.pictures import Pictures
from harness.values.kinds.plain import Plain
from harness.values.kinds.standard_library import StandardLibrary
from harness.values.kinds.tables import Tables
from harness.values.kinds.text import Text
from harness.values.kinds.unknown import Unknown

# The first to claim a value has it. `Unknown` claims all, and so stays last.
KINDS: tuple[Kind, ...] = (
    Descriptions(),
    Tables(),
    Pictures(),
    Objects(),
    Chains(),
    Collections(),
    Text(),
    Plain(),
    StandardLibrary(),
    Unknown(),
)
BY_TYPE = {own: kind for kind in KINDS for own in kind.types}
BY_TAG = {tag: kind for kind in KINDS for tag in kind.tags}
_ANY_OTHER = Kind()


def kind_of(thawed: Any) -> Kind:
    """An author's `view` may give a value of any type, which is then compared with `==`."""
    for base in type(thawed).__mro__:
        if base in BY_TYPE:
            return BY_TYPE[base]
    return _ANY_OTHER
