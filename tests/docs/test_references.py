"""What the manual names exists, and its reference pages leave nothing out."""

import re
import shlex
import tomllib

import pytest

from harness import authoring
from harness.assignment.loader import load_assignment
from harness.cli.main import main, parser_for
from harness.model.flags import Flag
from harness.model.rubric import BUILT_IN
from tests.docs.pages import PAGES, Page, page_at, shows
from tests.support.programs import ROOT


def options_of(parser):
    return set(re.findall(r"--[a-z-]+", parser.format_usage()))


def names_in(*names):
    """The words that those pages set as code."""
    code = " ".join(code for name in names for code in page_at(name).inline_code)
    return set(re.findall(r"[\w.-]+", code))


def test_every_link_and_anchor_leads_somewhere():
    assert not [
        f"{page.name}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in page.links
        if not file.exists() or (anchor and anchor not in Page(file).anchors)
    ]


def test_the_contents_lists_every_page():
    listed = {file for file, _ in page_at("README.md").links}
    assert not [
        page.name for page in PAGES if page.path not in listed and page.path.stem != "README"
    ]


def test_every_page_that_the_code_names_exists():
    files = [*ROOT.glob("harness/**/*.py"), *ROOT.glob("harness/**/*.toml"), ROOT / "CHANGELOG.md"]
    assert not [
        f"{file.name}: {name}"
        for file in files
        for name in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))
        if not (ROOT / name).exists()
    ]


def test_every_toml_example_loads():
    for block in (block for page in PAGES for block in page.blocks if block.language == "toml"):
        tomllib.loads(block.text)


def test_a_command_in_a_sentence_uses_only_options_that_exist():
    for code in (code for page in PAGES for code in page.inline_code):
        if command := re.match(r"solgrade ([a-z]+)", code):
            parser = parser_for(command[1])
        elif code.startswith("python solcheck.pyz"):
            parser = parser_for("check", in_kit=True)
        else:
            continue
        assert {word for word in shlex.split(code) if word[:2] == "--"} <= options_of(parser), code


def test_the_reference_has_every_command_and_option(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    commands = re.findall(r"^  ([a-z]+)  ", capsys.readouterr().out, re.MULTILINE)
    options = {option for command in commands for option in options_of(parser_for(command))}
    assert "grade" in commands
    assert {*commands, *options} <= names_in("reference/commands.md")


def test_the_reference_has_every_flag_criterion_and_name_for_authors():
    assert set(Flag) <= names_in("reference/flags.md")
    assert set().union(*BUILT_IN.values()) <= names_in("reference/criteria.md")
    authors_names = names_in("reference/cases.md", "reference/hooks.md")
    assert set(authoring.__all__) <= authors_names


def test_the_reference_has_every_threshold_at_its_default():
    rows = re.findall(
        r"^\| `([\w.]+)` \| `([\d.]+)`", page_at("reference/assignment-toml.md").text, re.M
    )
    defaults = load_assignment(ROOT / "examples/course/lab3").rubric.thresholds
    assert {name: float(value) for name, value in rows} == defaults


@pytest.mark.parametrize(
    ("shown", "is_real"),
    [("a b\nc", True), ("a\n...", True), ("... b ...", True), ("a b", False), ("c ... a", False)],
)
def test_shown_output_must_be_whole_and_in_order(shown, is_real):
    assert shows(shown, "a  b c\n") == is_real
