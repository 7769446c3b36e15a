"""The templates: finding them, their filters, and the escaping of what goes into them."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup, escape

from harness.feedback import advice
from harness.model import lateness
from harness.model.flags import MEANINGS
from harness.model.messages import are_fixed, counted
from harness.reports.terminal import harmless
from harness.runs.gradebook import Gradebook


def asset(name: str) -> str:
    return files("harness.reports").joinpath(f"templates/{name}").read_text("utf-8")


def _visible(value: object) -> object:
    """Every value on a page passes through here: hidden characters are spelled out."""
    if type(value) is str and not value.isprintable():
        return "\n".join(map(harmless, value.split("\n")))
    return "" if value is None else value


def prose(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(harmless(text)))))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        prose=prose,
        counted=counted,
        are_fixed=are_fixed,
        as_time=lateness.in_words,
        place=advice.place_of,
        score=advice.score_of,
        status=advice.status_of,
        change_of=advice.change_of,
        check_in_words=advice.check_in_words,
        where_it_is=advice.where_it_is,
        how_to_see=advice.how_to_see,
        lost_checks=advice.lost_checks,
    )
    # Every feedback page carries its own copy of the style.
    style = re.sub(r"\n\s*|/\*.*?\*/", "", asset("base.css"))
    environment.globals.update(
        MEANINGS=MEANINGS,
        HISTORY_HEADING=advice.HISTORY_HEADING,
        HOW_TO_SET_LATE=lateness.HOW_TO_SET,
        desk=None,
        feedback_style=Markup(style),
    )
    return environment


def stylesheet() -> str:
    return asset("base.css") + asset("report.css")


def render(template: str, book: Gradebook, root: str = "", **values: Any) -> str:
    """`root` leads from the page to the report's own folder."""
    return _environment().get_template(template).render(values, title=book.roster.title, root=root)
