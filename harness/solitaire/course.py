"""What the commands need to know of the assignment. Cheap to import, unlike the cases."""

from harness.model.submission import Handout, RequiredFile
from harness.solitaire import handout
from harness.solitaire.handout import ATTRIBUTES, CLASSES, LIBRARY, METHODS, PROGRAM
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
WRITTEN = tuple(METHODS)
PROVIDED = tuple(member for member in handout.PROVIDED if not member.split(".")[1].isupper())
# Everyone has these names, so a copy cannot change them.
STARTER_NAMES = frozenset(
    {member.partition(".")[2] for member in (*METHODS, *handout.PROVIDED)}
    | {f"__{name}" for names in ATTRIBUTES.values() for name in names}
    | {*CLASSES, "self"}
)
# The folders that grading reads, and what the students' kit must leave out.
BUNDLED_DATA = ("fixtures/decks", "reference")
SOLUTION_PARTS = ("solution.py", "probes/grafts.py", "probes/habits.py", "play.py", "reference/*")


def default_rubric() -> str:
    return resource("rubric.toml").decode().replace("\r\n", "\n")
