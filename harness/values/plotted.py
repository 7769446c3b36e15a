"""What one matplotlib axes plots, as plain data that does not depend on which package drew it."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

# Each is free where the reference has none.
LABELS = ("title", "x label", "y label", "legend", "x scale", "y scale")
DETAILS = ("heights", "starts", "colours", "sizes")  # Of a series, and free in the same way.
NAMES, NAME = "names", "name"  # Of its places on the axis, and its own in the legend.
Series = list[Any]  # Its kind, its places, its values, and a dictionary of the above.
_SPAN = " to "
_SHAPES = ("Polygon", "StepPatch", "Circle", "Ellipse", "Rectangle")


def described(axes: Any, heading: str, figure_legends: Sequence[Any]) -> dict[str, Any]:
    legends = [axes.get_legend()] if axes.get_legend() else figure_legends
    entries = [
        (text.get_text(), handle)
        for legend in legends
        for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=False)
    ]
    series = []
    for artist, (kind, places, values, details) in _series_in(axes):
        details[NAME] = _name_in_legend(artist, entries)
        series.append([kind, places, values, {key: own for key, own in details.items() if own}])
    # The order in which they were drawn is free.
    series.sort(key=lambda own: (own[0], _rounded(own[2][:50]), _rounded(own[1][:50])))
    titles = (*map(axes.get_title, ("center", "left", "right")), heading)
    texts = next(filter(None, titles), ""), axes.get_xlabel(), axes.get_ylabel()
    scales = (scale * (scale != "linear") for scale in (axes.get_xscale(), axes.get_yscale()))
    labels = (*(text.strip() for text in texts), sorted(name for name, _ in entries), *scales)
    return {**dict(zip(LABELS, labels, strict=True)), "series": series}


def comparable(expected: Series, got: Series) -> tuple[Series, Series]:
    """The two, less whatever is free, so that they can be compared as lists."""
    ours, theirs = expected[3], got[3]
    places = [ours[NAMES], theirs.get(NAMES, got[1])] if NAMES in ours else [expected[1], got[1]]
    if len(places[0]) == len(places[1]):
        places[1] = [due if _may_be(due, own) else own for due, own in zip(*places, strict=True)]
    keys = [key for key in ours if key in DETAILS or (key == NAME and key in theirs)]
    return (
        [expected[0], places[0], expected[2], {key: ours[key] for key in keys}],
        [got[0], places[1], got[2], {key: theirs.get(key) for key in keys}],
    )


def _may_be(one: Any, other: Any) -> bool:
    """pandas names only some places on a long axis, and keeps a month where a day was given."""
    if "" in (one, other):
        return True
    spans = [text.split(_SPAN) for text in (one, other) if isinstance(text, str)]
    day, span = sorted(spans, key=len) if len(spans) == 2 else ([], [])
    return len(day) < len(span) == 2 and span[0] <= day[0] <= span[1]


def _rounded(values: Sequence[Any]) -> str:
    return str([f"{own:+.5e}" if type(own) in (int, float) else own for own in values])


def _name_in_legend(artist: Any, entries: Sequence[tuple[str, Any]]) -> str:
    """As a reader tells it: by its colour. Nothing if that does not tell."""
    own = _colour_of(artist) if entries else None
    names = [name for name, handle in entries if own and _colour_of(handle) == own]
    names = names if len(names) == 1 else [n for n, _ in entries if n == artist.get_label()]
    return names[0] if names else ""


def _colour_of(artist: Any) -> tuple[float, ...] | None:
    artist = next(iter(getattr(artist, "patches", ())), artist)
    getter = getattr(artist, "get_facecolor", None) or getattr(artist, "get_color", None)
    colours = sys.modules["matplotlib.colors"].to_rgba_array(getter()).tolist() if getter else ()
    distinct = {tuple(colour[:3]) for colour in colours}
    return distinct.pop() if len(distinct) == 1 else None


def _series_in(axes: Any) -> Iterator[tuple[Any, Series]]:
    across, up = _Axis(axes.xaxis), _Axis(axes.yaxis)

    def at(kind: str, x: list[Any], y: list[Any], **details: list[Any]) -> Series:
        places, names = across.read(x)
        values = [name or own for own, name in zip(*up.read(y), strict=False)] or y
        series = [kind, places, values, {NAMES: names if any(names) else [], **details}]
        return _in_order(series) if kind == "points" else series

    for line in (line for line in axes.lines if len(line.get_xydata())):
        solid = [list(map(float, own)) for own in getattr(line, "_verts3d", ())]
        x, y, *z = solid or line.get_xydata().T.tolist()
        kind = "line" if line.get_linestyle() != "None" else "points"
        yield line, at(kind, x, y, heights=z[0] if z else [])
    for group in axes.collections:
        array = None if group.get_array() is None else group.get_array().ravel().tolist()
        if type(group).__name__.startswith("Path") and len(group.get_offsets()):
            solid = [list(map(float, own)) for own in getattr(group, "_offsets3d", ())]
            x, y, *z = solid or group.get_offsets().T.tolist()
            sizes = group.get_sizes().tolist()
            sizes = sizes if len(set(sizes)) > 1 else []
            yield (
                group,
                at("points", x, y, heights=z[0] if z else [], colours=array or [], sizes=sizes),
            )
        elif array is not None:
            yield group, [_grid(group), [], array, {}]
        elif corners := [corner for own in group.get_paths() for corner in own.vertices.tolist()]:
            yield group, ["shape", *map(list, zip(*corners, strict=True)), {}]
    for image in axes.images:
        yield image, [_grid(image), [], image.get_array().ravel().tolist(), {}]
    containers = [own for own in axes.containers if type(own).__name__ == "BarContainer"]
    yield from ((bars, _bars(bars, across, up)) for bars in containers)
    if wedges := [patch for patch in axes.patches if type(patch).__name__ == "Wedge"]:
        shares = [round(float(own.theta2 - own.theta1) / 360, 5) for own in wedges]
        yield axes.xaxis, ["pie", [own.get_label() for own in wedges], shares, {}]
    in_bars = {bar for bars in containers for bar in bars}
    for patch in (own for own in axes.patches if type(own).__name__ in _SHAPES):
        corners = patch.get_patch_transform().transform(patch.get_path().vertices)
        # seaborn adds empty ones, for its legends.
        if patch not in in_bars and corners.any():
            yield patch, ["shape", *corners.T.tolist(), {}]


def _grid(artist: Any) -> str:
    return f"grid of {' by '.join(map(str, artist.get_array().shape))}"


def _bars(bars: Any, across: "_Axis", up: "_Axis") -> Series:
    is_sideways = bars.orientation == "horizontal"
    boxes = [(*bar.get_xy(), bar.get_width(), bar.get_height()) for bar in bars]
    boxes = [
        (y, x, tall, wide) if is_sideways else (x, y, wide, tall) for x, y, wide, tall in boxes
    ]
    middles = [float(place + wide / 2) for place, _, wide, _ in boxes]
    places, names = (up if is_sideways else across).read(middles, reach=0.5)
    starts = [float(box[1]) for box in boxes]
    details = {NAMES: names if any(names) else [], "starts": starts if any(starts) else []}
    return [
        "sideways bars" if is_sideways else "bars",
        places,
        [float(b[3]) for b in boxes],
        details,
    ]


def _in_order(points: Series) -> Series:
    kind, x, y, details = points
    order = sorted(range(len(x)), key=lambda at: _rounded([y[at], x[at]]))

    def ordered(values: list[Any] | None) -> list[Any]:
        return [values[at] for at in order] if values and len(values) == len(order) else []

    return [kind, ordered(x), ordered(y), {key: ordered(own) for key, own in details.items()}]


class _Axis:
    """What a place on it stands for: a number, a date or a name."""

    def __init__(self, axis: Any) -> None:
        formatter, locator = axis.get_major_formatter(), type(axis.get_major_locator()).__name__
        self._as_date: Callable[[float], str] | None = None
        self._labels: dict[float, str] = {}
        if "TimeSeries" in locator:
            self._as_date = lambda place: _period(place, axis.get_major_locator().freq)
        elif "Date" in locator:
            self._as_date = lambda place: _day(sys.modules["matplotlib.dates"].num2date(place))
        elif type(formatter).__name__.startswith(("StrCategory", "Fixed", "Func")):
            ticks = list(map(float, axis.get_majorticklocs()))
            pairs = zip(ticks, formatter.format_ticks(ticks), strict=True)
            self._labels = {tick: label for tick, label in pairs if label}
        # pandas makes the year 2020 a name at place 0, where pyplot leaves it a number.
        self._is_numbered = all(map(_is_number, self._labels.values()))
        self._counts_places = sorted(self._labels)[:2] in ([0], [0, 1], [-1, 0])

    def read(self, places: list[Any], reach: float = 1e-9) -> tuple[list[Any], list[str]]:
        """Each as a number or a date, and the name of each. A name is within `reach` of it."""
        places = [None if own is None or own != own else round(own, 12) for own in places]
        nameless = [""] * len(places)
        if self._as_date:
            return [own if own is None else self._as_date(own) for own in places], nameless
        if not self._labels or (self._is_numbered and not self._counts_places):
            return places, nameless
        names = [self._label_at(place, reach) for place in places]
        if not self._is_numbered:
            return places, names
        return [float(n) if n else own for own, n in zip(places, names, strict=True)], nameless

    def _label_at(self, place: float | None, reach: float) -> str:
        if place is None:
            return ""
        tick = min(self._labels, key=lambda tick: abs(tick - place))
        return self._labels[tick] if abs(tick - place) < reach else ""


def _is_number(label: str) -> bool:
    return bool(re.fullmatch(r"-?\d+(\.\d+)?", label))


def _day(moment: Any) -> str:
    return str(moment)[:19].removesuffix(" 00:00:00")


def _period(place: float, frequency: Any) -> str:
    period = sys.modules["pandas"].Period(ordinal=round(place), freq=frequency)
    first, last = _day(period.start_time), _day(period.end_time)
    return first if first[:10] == last[:10] else f"{first}{_SPAN}{last}"
