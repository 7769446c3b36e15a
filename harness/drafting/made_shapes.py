"""Parameters that are no literal: an array, a Series, a DataFrame, or the name of a data file."""

import ast
import csv
import re
from collections.abc import Mapping
from itertools import islice

from harness.drafting.shapes import Shape
from harness.model.source import descendants, last_name
from harness.source.decode import decode_text

DATA_FILES = (".csv", ".tsv", ".txt", ".json", ".dat")
_PATH = re.compile(r"(?i)(^|_)(path|file|csv)|filename|filepath")
_FRAME = re.compile(r"(?i)(^|_)(df|frame|dataframe)\d?($|_)")
_OF_FRAMES = {"groupby", "iloc", "loc", "columns", "sort_values", "dropna", "value_counts"}
_OF_ARRAYS = {"shape", "mean", "std", "sum", "max", "min", "T", "reshape", "size", "argmax"}
_OF_GRIDS = re.compile(
    r"axis=|\.T\b|shape\[1\]| @ |\[[^][]*:, |, :\]|linalg|diag|trace|, \w+ = \w+\.shape"
)
_NUMBERS = Shape("one of", values=(1, 2, 3, 5, 8, 4, 7, 10, 0, -2))
_FLOATS = Shape("one of", values=(1.0, 2.5, 4.0, 0.5, 10.0, 7.0, 0.0, -1.5))
_NAMES = Shape("one of", values=("Ann", "Lee", "Kim"))


def wants_a_file(function: ast.FunctionDef) -> bool:
    return any(_PATH.search(own.arg) or _is_frame(own, function) for own in function.args.args)


def made_shape(
    parameter: ast.arg, function: ast.FunctionDef, data: Mapping[str, bytes], has_numpy: bool
) -> Shape | None:
    """`data` are the assignment's files."""
    said = ast.unparse(parameter.annotation) if parameter.annotation else ""
    tables = [name for name in data if name.endswith(".csv")]
    if _is_frame(parameter, function):
        return _frame(function, {name: _rows(data[name]) for name in tables})
    items = _FLOATS if "float" in said else _NUMBERS
    if "Series" in said:
        return Shape("list", (items,), maker="pd.Series({})")
    is_used_as_one = has_numpy and not said and _attributes(parameter, function) & _OF_ARRAYS
    if re.search("ndarray|NDArray|ArrayLike|np.array", said) or is_used_as_one:
        is_grid = _OF_GRIDS.search(ast.unparse(function))
        return Shape("list", (Shape("list", (items,)) if is_grid else items,), maker="np.array({})")
    if _PATH.search(parameter.arg) and said.rpartition(".")[2] in ("", "str", "Path"):
        names = tuple(name for name in data if name.endswith(DATA_FILES))
        return Shape("one of", values=names) if names else None
    return _from_a_table(parameter, function, [_rows(data[name]) for name in tables[:1]])


def _attributes(parameter: ast.arg, function: ast.FunctionDef) -> set[str]:
    uses = (node for node in descendants(function) if isinstance(node, ast.Attribute))
    return {node.attr for node in uses if last_name(node.value) == parameter.arg}


def _is_frame(parameter: ast.arg, function: ast.FunctionDef) -> bool:
    if parameter.annotation:
        return "DataFrame" in ast.unparse(parameter.annotation)
    return bool(_FRAME.search(parameter.arg) or _attributes(parameter, function) & _OF_FRAMES)


def _rows(data: bytes) -> list[list[str]]:
    lines = decode_text(data[:100_000]).splitlines()[:200]
    return list(islice(csv.reader(lines), 200)) or [[]]


def _texts(function: ast.FunctionDef) -> list[str]:
    nodes = (node for statement in function.body for node in descendants(statement))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return list(dict.fromkeys(value for value in values if isinstance(value, str)))


def _frame(function: ast.FunctionDef, tables: Mapping[str, list[list[str]]]) -> Shape | None:
    """Some rows of the data file that has its columns or, with none, a few made-up rows."""
    texts = set(_texts(function))
    for name in sorted(tables, key=lambda name: -len(texts.intersection(tables[name][0])))[:1]:
        count = len(tables[name]) - 1
        spans = ((0, count), (0, count // 2), (count // 3, count), (count // 4, count // 4 + 5))
        reading = f'pd.read_csv("{name}").iloc[slice(*{{}})].reset_index(drop=True)'
        return Shape("one of", values=tuple(dict.fromkeys(spans)), maker=reading)
    code = ast.unparse(function)
    read = re.findall(r"""(?:\w[\[(]+|[)\]]\[|by=|', )'([^']+)'(?!\] =)""", code)
    columns = [name for name in dict.fromkeys(read) if name in texts]
    keys = re.findall(
        r"""groupby\((?:by=)?\[?'([^']+)'|'([^']+)'\](?:\.str| == '|\.value_c)""", code
    )
    parts = (_NAMES if any(name in pair for pair in keys) else _NUMBERS for name in columns)
    maker = f"pd.DataFrame({{}}, columns={columns})".replace("'", '"')
    return Shape("list", (Shape("tuple", tuple(parts)),), maker=maker) if columns else None


def _from_a_table(
    parameter: ast.arg, function: ast.FunctionDef, tables: list[list[list[str]]]
) -> Shape | None:
    """Beside a frame, a text is the name of a column, or a value in the column of its own name."""
    said = ast.unparse(parameter.annotation) if parameter.annotation else "str"
    if said != "str" or not wants_a_file(function) or not tables:
        return None
    header, *rows = tables[0]
    if "col" in parameter.arg.lower():
        return Shape("one of", values=tuple(header))
    places = [at for at, name in enumerate(header) if name.lower() == parameter.arg.lower()]
    values = dict.fromkeys(row[at] for at in places for row in rows if row[at:] and row[at])
    numbers = [int(value) for value in values if value.isdecimal()]
    own = numbers if len(numbers) == len(values) and not parameter.annotation else list(values)
    return Shape("one of", values=tuple(own[:5])) if own else None
