"""What intake and the views need to know of the assignment. Cheap to import, unlike the cases."""

from harness.model.submission import Handout, RequiredFile
from harness.solitaire.handout import LIBRARY, PROGRAM
from harness.solitaire.resources import resource

TITLE = "Rigged Solitaire"
HANDOUT = Handout(
    required=(
        RequiredFile(LIBRARY, (r"(?m)^[ \t]*class\s+(CardNode|CardList|CardStack|Table)\b",)),
        RequiredFile(
            PROGRAM, (r"\.populateDeck\s*\(", r"print.{0,40}(Klondike Solitaire|WINNER!)")
        ),
    ),
    never_extra=("startdeck*.txt", "sampleoutput*.txt", "testdeck_*.txt", "*.pyz"),
)


def default_rubric() -> str:
    return resource("rubric.toml").decode().replace("\r\n", "\n")
