"""Each page of the manual, followed from top to bottom. docs/writing-a-page.md has the rules."""

import json
import shlex
import shutil

import pytest

from tests.docs.commands import Terminal
from tests.docs.pages import PAGES, page_at, shows
from tests.support.programs import ROOT

pytestmark = pytest.mark.slow

PRACTICE, STUDENTS = page_at("practice.md"), page_at("students.md")
# Their `text` blocks are diagrams, and their `python` blocks are sketches of the code.
DESIGN_PAGES = (page_at("architecture.md"),)


def follow(page, terminal):
    printed = None
    for block in page.blocks:
        attributes, text = block.attributes, block.text
        if "save" in attributes:
            (terminal.folder / attributes["save"]).parent.mkdir(exist_ok=True)
            (terminal.folder / attributes["save"]).write_text(text, "utf-8")
        elif "append" in attributes:
            with open(terminal.folder / attributes["append"], "a", encoding="utf-8") as file:
                file.write(text)
        elif "from" in attributes:
            quoted = (terminal.folder / attributes["from"]).read_text("utf-8")
            assert shows(f"...{text}...", quoted), f"{attributes['from']} lacks:\n{text}"
        elif block.language == "console":
            for command in text.splitlines():
                printed = terminal.type(command)
        elif page in DESIGN_PAGES:
            continue
        elif block.language == "text":
            assert printed and shows(text, printed), f"Shown:\n{text}\nPrinted:\n{printed}"
        elif block.language == "python":
            printed = terminal.type(shlex.join(["python", "-c", text]))
        elif block.language == "json":
            json.loads(text)
        else:
            pytest.fail(f"No rule says how to test this block:\n{text}")


def in_a_checkout(folder):
    for name in ("examples", "fixtures"):
        shutil.copytree(ROOT / name, folder / name)
    return Terminal(folder)


@pytest.fixture(scope="module")
def practice_class(tmp_path_factory):
    """Graded once, for all the pages that start from it."""
    checkout = tmp_path_factory.mktemp("checkout")
    follow(PRACTICE, in_a_checkout(checkout))
    return checkout


def at_the_start_of(page, folder, request):
    if page != STUDENTS and "practice.md)" not in page.introduction:
        return in_a_checkout(folder)
    shutil.copytree(request.getfixturevalue("practice_class"), folder, dirs_exist_ok=True)
    terminal = Terminal(folder / "practice")
    if page == STUDENTS:
        own_folder = "download/Bo Marsh_502_assignsubmission_file"
        terminal.type(f'solgrade kit --assignment lab3 --out "{own_folder}/solcheck.pyz"')
        terminal.type(f'cd "{own_folder}"')
    return terminal


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.blocks and page != PRACTICE], ids=lambda page: page.name
)
def test_a_page_does_what_it_says(page, tmp_path, request):
    follow(page, at_the_start_of(page, tmp_path, request))
