"""A matplotlib figure, by what it plots, and an image, by its pixels."""

import base64
import contextlib
import io
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from harness.values.kind import Kind, Matching, Snapshot, Taker, Thawer
from harness.values.plotted import LABELS, NAMES, comparable, described

FIGURE, IMAGE = "figure", "image"
PICTURE_WIDTH, MAX_PICTURE_BYTES = 480, 300_000
WITH_PICTURES = [False]  # Drawing is slow, so it is done for the reference, and after a failure.
_PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]*=*")
_IMAGE_FILES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".ppm")


@dataclass(frozen=True)
class Plot:
    kind: str
    # Of a figure, for each axes: its `LABELS`, and its "series". Of an
    # image, one: its "size" and the "checksum" of its pixels.
    parts: list[dict[str, Any]]
    picture: str = field(default="", compare=False, repr=False)  # PNG, in base 64.


class Figures(list[Any]):
    """All that have been drawn. The reference's must be among them, and any others are free."""


def unmatched(expected: Figures, got: Figures, agree: Callable[[Any, Any], bool]) -> list[Any]:
    """Those of each that are left without a partner."""
    missing, spare = [], list(got)
    for figure in expected:
        partner = next((at for at, other in enumerate(spare) if agree(figure, other)), None)
        missing.append(figure) if partner is None else spare.pop(partner)
    return [missing, spare]


class Pictures(Kind):
    types = (Plot, Figures)
    tags = ("plot", "figures")
    abbreviates = True

    def claims(self, value: Any) -> bool:
        names = {f"{base.__module__}.{base.__name__}" for base in type(value).__mro__}
        drawn = ("matplotlib.figure.Figure", "matplotlib.axes._axes.Axes", "seaborn.axisgrid.Grid")
        return not names.isdisjoint((*drawn, "PIL.Image.Image"))

    def take(self, value: Any, taker: Taker) -> Snapshot:
        if isinstance(value, Figures):
            return {"figures": taker.take_each(value)}
        if not isinstance(value, Plot):
            value = _image_of(value) if hasattr(value, "tobytes") else plot_of(value)
        return {"plot": [value.kind, taker.take(value.parts), value.picture]}

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Plot | Figures:
        if tag == "figures":
            figures = Figures(thawer.thaw(list(body)))
            if not all(isinstance(figure, Plot) for figure in figures):
                raise ValueError
            return figures
        kind, parts, picture = body
        plot = Plot(kind, thawer.thaw(list(parts)), picture if _PNG.fullmatch(picture) else "")
        wanted = {FIGURE: {*LABELS, "series"}, IMAGE: {"size", "checksum"}}[kind]
        series = (own for part in plot.parts for own in part.get("series", ()))
        is_sound = all(
            list(map(type, own)) == [str, list, list, dict] and type(own[3].get(NAMES, [])) is list
            for own in series
        )
        if (
            not is_sound
            or any(part.keys() != wanted for part in plot.parts)
            or (kind == IMAGE and len(parts) != 1)
        ):
            raise ValueError
        return plot

    def same(self, expected: Any, got: Any, matching: Matching) -> bool:
        if type(expected) is not type(got):
            return False
        if isinstance(expected, Figures):
            return not unmatched(expected, got, matching.agree)[0] if expected else not got
        if (expected.kind, len(expected.parts)) != (got.kind, len(got.parts)):
            return False
        for ours, theirs in zip(expected.parts, got.parts, strict=True):
            due, given = ours.get("series", []), theirs.get("series", [])
            if len(due) != len(given):
                return False
            matching.waiting += map(comparable, due, given)
            wanted = (key for key in ours if key != "series" and (ours[key] or key not in LABELS))
            matching.waiting += [(ours[key], theirs[key]) for key in wanted]
        return True

    def show(self, value: Any, show_part: Callable[[Any], str], depth: int) -> str:
        if isinstance(value, Figures):
            return {0: "no figure", 1: "a figure"}.get(len(value), f"{len(value)} figures")
        return "a figure" if value.kind == FIGURE else "an image"


def is_blank_figure(snapshot: Snapshot) -> bool:
    body = snapshot.get("plot") if isinstance(snapshot, dict) else None
    return bool(body and body[0] == FIGURE and "['series', [[" not in str(body[1]))


def plot_of(drawn: Any) -> Plot:
    """Of a figure, a grid of seaborn's, or one axes."""
    figure = drawn.figure
    every = [drawn] if hasattr(drawn, "get_xlabel") else figure.axes
    every = [axes for axes in every if axes.get_label() != "<colorbar>" and axes.get_visible()]
    heading = figure._suptitle.get_text() if figure._suptitle else ""
    parts = [described(axes, heading, figure.legends) for axes in every]
    dots = PICTURE_WIDTH / figure.get_figwidth()
    return Plot(
        FIGURE,
        parts,
        _picture(lambda file: figure.canvas.print_figure(file, format="png", dpi=dots)),
    )


def image_in(path: str) -> Plot | None:
    """None if the file is no image, or the assignment has no Pillow to read it with."""
    if path.lower().endswith(_IMAGE_FILES):
        with (
            contextlib.suppress(ImportError, OSError),
            __import__("PIL.Image").Image.open(path) as image,
        ):
            return _image_of(image)
    return None


def _image_of(image: Any) -> Plot:
    pixels = image.convert("RGBA")
    facts = {"size": list(pixels.size), "checksum": zlib.crc32(pixels.tobytes())}
    pixels.thumbnail((PICTURE_WIDTH // 2, PICTURE_WIDTH // 2)) if WITH_PICTURES[0] else None
    return Plot(IMAGE, [facts], _picture(lambda file: pixels.save(file, "png")))


def _picture(draw: Callable[[io.BytesIO], object]) -> str:
    file = io.BytesIO()
    with contextlib.suppress(Exception):  # What cannot be drawn can still be compared.
        draw(file) if WITH_PICTURES[0] else None
    return base64.b64encode(file.getvalue()).decode() * (file.tell() < MAX_PICTURE_BYTES)
