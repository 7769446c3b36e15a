"""numpy's, pandas' and matplotlib's values."""

import io

import pytest

from harness.feedback.tables_and_plots import difference_inside
from harness.values.equality import same
from harness.values.kinds.descriptions import TOO_LARGE
from harness.values.kinds.pictures import Figures
from harness.values.snapshots import take_snapshot, thaw

START = """
import datetime, matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt, numpy as np, pandas as pd
from PIL import Image
frame = pd.DataFrame({"town": ["Avon", "Brent"], "mm": [3, 4]})
days = pd.date_range("2020-01-31", periods=2, freq="ME")
def drawn(draw):
    plt.close("all")
    draw()
    return plt.gcf()
def named(*names):
    return drawn(lambda: (plt.plot([[1, 5], [2, 6]]), plt.legend(names)))
"""


@pytest.fixture(scope="module")
def value():
    names = {"io": io}
    exec(START, names)
    return lambda text: thaw(take_snapshot(eval(text, names), lambda _: None))


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ("[3, 2.5, True, 'a']", "[np.int8(3), np.float64(2.5), np.bool_(1), np.str_('a')]"),
        ("1 / 3", "np.float32(1) / 3"),
        ("np.array([1, 2])", "np.array([1.0, 2.0], dtype='float32')"),
        ("np.array([1 / 3, np.nan])", "np.array([1 / 3, np.nan], dtype='float32')"),
        ("frame", "frame.astype({'mm': 'Int16', 'town': 'category'})"),
        ("pd.Series([1.0, None])", "pd.Series([1, pd.NA], dtype='Int64', name='free')"),
        ("datetime.datetime(2020, 1, 2)", "pd.Timestamp('2020-01-02')"),
        ("drawn(lambda: plt.bar(frame.town, frame.mm))", "drawn(lambda: frame.plot.bar(x='town'))"),
        ("drawn(lambda: plt.plot([1, 2], 'r'))", "drawn(lambda: plt.plot([1, 2], 'b--')).axes[0]"),
        ("drawn(lambda: plt.plot([1, 2], 'o'))", "drawn(lambda: plt.scatter([0, 1], [1, 2]))"),
        ("drawn(lambda: plt.plot([[1, 5], [2, 6]]))", "drawn(lambda: plt.plot([[5, 1], [6, 2]]))"),
        ("Image.new('RGB', (2, 2), 'red')", "Image.new('RGBA', (2, 2), 'red')"),
    ],
)
def test_what_is_free(value, expected, got):
    assert same(value(expected), value(got), 1e-9)


@pytest.mark.parametrize(
    ("expected", "got", "words"),
    [
        ("np.arange(2000)", "np.where(np.arange(2000) == 900, 0, np.arange(2000))", "index 900"),
        ("np.array([1, 0])", "np.array([True, False])", "index 0"),
        ("np.zeros((2, 3))", "np.zeros((3, 2))", "wrong shape"),
        ("frame", "frame.assign(mm=[3, 5])", "row 1, column 'mm'"),
        ("frame", "frame[['mm', 'town']]", "columns are in the wrong order"),
        ("frame", "frame.set_axis([1, 2])", "row labels"),
        ("frame.mm", "frame.mm.values", "should be a Series"),
        ("drawn(lambda: plt.plot([1, 2]))", "drawn(lambda: plt.plot([1, 3]))", "value 2"),
        ("drawn(lambda: plt.plot([1, 2]))", "drawn(lambda: plt.bar([0, 1], [1, 2]))", "series"),
        ("drawn(lambda: plt.bar(['a'], [1]))", "drawn(lambda: plt.bar(['b'], [1]))", "value 1"),
        ("drawn(lambda: frame.plot(title='A'))", "drawn(frame.plot)", "title"),
        ("Image.new('L', (2, 2), 0)", "Image.new('L', (2, 2), 1)", "pixels differ"),
    ],
)
def test_a_difference_is_placed(value, expected, got, words):
    pair = value(expected), value(got)
    assert not same(*pair, 1e-9)
    assert words in difference_inside(*pair, 1e-9).message


def test_a_million_rows_are_not_read(value):
    assert value("pd.DataFrame({'a': range(10**6)})") == TOO_LARGE


@pytest.mark.parametrize(
    ("expected", "got", "is_same"),
    [
        ("plt.plot(days, [1, 2])", "pd.Series([1, 2], days).plot()", True),
        ("plt.plot(days, [1, 2])", "pd.Series([1, 2], days.shift(1)).plot()", False),
        ("plt.plot([*'abcd'], range(4))", "pd.Series(range(4), [*'abcd']).plot()", True),
        ("plt.plot([*'ab'], [1, 2])", "plt.plot([1, 2])", False),
        ("plt.bar([*'ab'], [1, 2])", "plt.bar([1, 2], [1, 2], tick_label=[*'ab'])", True),
        ("plt.bar([*'ab'], [1, 2])", "plt.bar([0, 1], [1, 2], tick_label=[*'ba'])", False),
        ("plt.scatter([1, 2], [3, 4])", "plt.scatter([2, 1], [4, 3], c=[0, 1])", True),
        ("plt.scatter([1, 2], [3, 4], c=[0, 1])", "plt.scatter([1, 2], [3, 4])", False),
        ("plt.bar([0], [1], bottom=[2])", "plt.bar([0], [1])", False),
        ("plt.semilogy([1, 2])", "plt.plot([1, 2])", False),
        ("plt.imshow([[1, 2]])", "plt.imshow([[1], [2]])", False),
        ("named('a', 'b')", "named('b', 'a')", False),
    ],
)
def test_a_plot_is_compared_as_a_reader_would(value, expected, got, is_same):
    pair = value(f"drawn(lambda: {expected})"), value(f"drawn(lambda: {got})")
    assert same(*pair, 1e-9) == is_same
    assert is_same or difference_inside(*pair, 1e-9).message


def test_other_figures_are_free(value):
    line, other = (value(f"drawn(lambda: plt.plot([1, {top}]))") for top in (2, 3))
    assert same(Figures([line]), Figures([other, line]), 1e-9)
    assert not same(Figures([line, line]), Figures([other, line]), 1e-9)
