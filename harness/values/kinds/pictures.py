"""A matplotlib figure, by what it plots, and an image, by its pixels."""

import base64
import contextlib
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from harness.values.kind import Kind, Matching, Snapshot, Taker, Thawer

FIGURE, IMAGE = "figure", "image"
LABELS = ("title", "x label", "y label", "legend")  # Each is free where the reference has none.
PICTURE_WIDTH, MAX_PICTURE_BYTES = 480, 300_000
WITH_PICTURES = [False]  # Drawing is slow, so it is done for the reference, and after a failure.
_PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]*=*")
_IMAGE_FILES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".ppm")


@dataclass(frozen=True)
class Plot:
    kind: str
    # Of a figure, for each axes: its `LABELS`, and its "series", each a kind, x and y. Of an
    # image, one: its "size" and the "checksum" of its pixels.
    parts: list[dict[str, Any]]
    picture: str = field(default="", compare=False, repr=False)  # PNG, in base 64.


class Pictures(Kind):
    types = (Plot,)
    tags = ("plot",)
    abbreviates = True

    def claims(self, value: Any) -> bool:
        names = {f"{base.__module__}.{base.__name__}" for base in type(value).__mro__}
        drawn = ("matplotlib.figure.Figure", "matplotlib.axes._axes.Axes", "seaborn.axisgrid.Grid")
        return not names.isdisjoint((*drawn, "PIL.Image.Image"))

    def take(self, value: Any, taker: Taker) -> Snapshot:
        if not isinstance(value, Plot):
            value = _image_of(value) if hasattr(value, "tobytes") else plot_of(value)
        return {"plot": [value.kind, taker.take(value.parts), value.picture]}

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Plot:
        kind, parts, picture = body
        plot = Plot(kind, thawer.thaw(list(parts)), picture if _PNG.fullmatch(picture) else "")
        wanted = {FIGURE: {*LABELS, "series"}, IMAGE: {"size", "checksum"}}[kind]
        series = (own for part in plot.parts for own in part.get("series", ()))
        is_sound = all(list(map(type, own)) == [str, list, list] for own in series)
        if (
            not is_sound
            or any(part.keys() != wanted for part in plot.parts)
            or (kind == IMAGE and len(parts) != 1)
        ):
            raise ValueError
        return plot

    def same(self, expected: Plot, got: Plot, matching: Matching) -> bool:
        if (expected.kind, len(expected.parts)) != (got.kind, len(got.parts)):
            return False
        for ours, theirs in zip(expected.parts, got.parts, strict=True):
            matching.waiting += [
                (due, theirs[key]) for key, due in ours.items() if due or key not in LABELS
            ]
        return True

    def show(self, value: Plot, show_part: Callable[[Any], str], depth: int) -> str:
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
    legends = [text.get_text() for legend in figure.legends for text in legend.get_texts()]
    parts = [_described(axes, heading, legends) for axes in every]
    dots = PICTURE_WIDTH / figure.get_figwidth()
    return Plot(
        FIGURE,
        parts,
        _picture(lambda file: figure.canvas.print_figure(file, format="png", dpi=dots)),
    )


def _described(axes: Any, heading: str, legends: list[str]) -> dict[str, Any]:
    legend = axes.get_legend()
    titles = (*map(axes.get_title, ("center", "left", "right")), heading)
    texts = next(filter(None, titles), ""), axes.get_xlabel(), axes.get_ylabel()
    names = [text.get_text() for text in legend.get_texts()] if legend else legends
    # The order in which they were drawn is free.
    series = sorted(
        _series_in(axes),
        key=lambda own: (own[0], str([_place(y) for y in own[2][:50]]), str(own[1][:50])),
    )
    labels = (*(text.strip() for text in texts), sorted(names))
    return {**dict(zip(LABELS, labels, strict=True)), "series": series}


def _place(value: Any) -> Any:
    return f"{value:+.5e}" if type(value) in (int, float) else value


def _series_in(axes: Any) -> Iterator[list[Any]]:
    across, up = _namer(axes.xaxis), _namer(axes.yaxis)
    for line in (line for line in axes.lines if len(line.get_xydata())):
        x, y = line.get_xydata().T.tolist()
        given = line.get_xdata(orig=True)
        is_dated = type(next(iter(given), 0)).__name__ == "Period"
        x = [str(own.to_timestamp().date()) for own in given] if is_dated else list(map(across, x))
        yield ["line" if line.get_linestyle() != "None" else "points", x, list(map(up, y))]
    for group in axes.collections:
        if type(group).__name__ == "PathCollection" and len(group.get_offsets()):
            x, y = group.get_offsets().T.tolist()
            yield ["points", list(map(across, x)), list(map(up, y))]
        elif group.get_array() is not None:
            yield ["grid", [], group.get_array().ravel().tolist()]
        else:
            corners = [corner for path in group.get_paths() for corner in path.vertices.tolist()]
            yield from [["shape", *map(list, zip(*corners, strict=True))]] if corners else ()
    for image in axes.images:
        yield ["grid", [], image.get_array().ravel().tolist()]
    for bars in (own for own in axes.containers if type(own).__name__ == "BarContainer"):
        if bars.orientation == "horizontal":
            places = [up(bar.get_y() + bar.get_height() / 2) for bar in bars]
            yield ["sideways bars", places, [float(bar.get_width()) for bar in bars]]
        else:
            places = [across(bar.get_x() + bar.get_width() / 2) for bar in bars]
            yield ["bars", places, [float(bar.get_height()) for bar in bars]]
    if wedges := [patch for patch in axes.patches if type(patch).__name__ == "Wedge"]:
        shares = [round(float(own.theta2 - own.theta1) / 360, 5) for own in wedges]
        yield ["pie", [own.get_label() for own in wedges], shares]
    for patch in (own for own in axes.patches if type(own).__name__ in ("Polygon", "StepPatch")):
        yield ["shape", *patch.get_path().vertices.T.tolist()]


def _namer(axis: Any) -> Callable[[float], Any]:
    """What a place on an axis stands for: a name or a date, whichever package put it there."""
    formatter = type(axis.get_major_formatter()).__name__
    locator = type(axis.get_major_locator()).__name__
    if "Date" in locator and "TimeSeries" not in locator:
        as_date = sys.modules["matplotlib.dates"].num2date
        return lambda place: (
            str(as_date(place))[:19].removesuffix(" 00:00:00") if place == place else None
        )
    if not formatter.startswith(("StrCategory", "Fixed", "Func")):
        return lambda place: round(place, 12) if place == place else None
    places = list(axis.get_majorticklocs())
    names = dict(zip(places, axis.get_major_formatter().format_ticks(places), strict=True))
    is_named = all(place == round(place) for place in places) and places[:2] in (
        [0],
        [0, 1],
        [-1, 0],
    )
    return lambda place: (
        _as_number(names.get(round(place), place) or place)
        if is_named and place == place
        else place
    )


def _as_number(name: Any) -> Any:
    """pandas makes the year 2020 a name, where pyplot leaves it a number."""
    return float(name) if isinstance(name, str) and re.fullmatch(r"-?\d+(\.\d+)?", name) else name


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
