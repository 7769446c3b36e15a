"""Prints the tables at the end of `harness/sandbox/worker/newer_names.py`.

    python tests/support/newer_library.py OLDEST_PYTHON NEWER_PYTHON...

Each Python lists its own library, and the tables hold what a newer one has and the oldest has not.
"""

import importlib
import inspect
import json
import re
import subprocess
import sys
import textwrap

# Those that work in a worker. Using any other is refused already.
MODULES = """
    abc argparse array ast asyncio base64 binascii bisect builtins calendar cmath codecs collections
    collections.abc concurrent.futures configparser contextlib contextvars copy csv dataclasses
    datetime decimal difflib doctest enum filecmp fileinput fnmatch fractions functools gc getpass
    glob graphlib gzip hashlib heapq html inspect io ipaddress itertools json keyword locale logging
    math mimetypes numbers operator os os.path pathlib pickle platform pprint queue random re
    reprlib sched secrets shelve shlex shutil sqlite3 statistics string struct sys tarfile tempfile
    textwrap threading time timeit tomllib traceback types typing unicodedata unittest unittest.mock
    urllib.parse uuid warnings weakref zipfile zlib zoneinfo
"""
_OF_THE_SYSTEM = re.compile(r"(?:os|time|sqlite3|locale|inspect|ast)\.[A-Z][A-Z_\d]+$")


def _keywords(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError, NameError):
        return []  # If the oldest takes one all the same, no error will ever name it.
    named = (
        parameter.name
        for parameter in parameters
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    )
    return [name for name in named if name[0] != "_" and name != "self"]


def _public(holder):
    return [(name, getattr(holder, name, None)) for name in dir(holder) if name[0] != "_"]


def survey():
    """Paths such as "pathlib:Path.walk", each with its keywords and whether it is offered there."""
    found = {}
    for home in MODULES.split():
        module = importlib.import_module(home)
        for name, value in _public(module):
            is_offered = name in getattr(module, "__all__", [name]) and not inspect.ismodule(value)
            is_offered |= getattr(value, "__module__", "") == home
            is_offered &= not _OF_THE_SYSTEM.match(f"{home}.{name}")
            found[f"{home}:{name}"] = _keywords(value), is_offered
            is_class = isinstance(value, type) and value.__name__ == name
            for part, member in _public(value) if is_class else ():
                is_own = not any(
                    hasattr(base, part) and _is_listed(base) for base in value.__bases__
                )
                found[f"{home}:{name}.{part}"] = _keywords(member), is_offered and is_own
    return found


def _is_listed(cls):
    return cls.__name__[0] != "_" and cls.__module__.partition("._")[0] in MODULES.split()


def tables(oldest, *newer):
    def ask(python):
        return json.loads(subprocess.check_output([python, "-I", "-W", "ignore", __file__]))

    old, names, members, keywords = ask(oldest), set(), set(), set()
    for python in newer:
        offered = {path: given for path, (given, is_offered) in ask(python).items() if is_offered}
        for path, given in offered.items():
            home, _, name = path.partition(":")
            if path in old:
                added = set(given) - set(old[path][0])
                keywords.update(f"{name.rpartition('.')[2]}({keyword})" for keyword in added)
            elif "." not in name:
                names.add(f"{home}.{name}")
            elif path.rpartition(".")[0] in old:
                members.add(name)
    return {"_NAMES": names, "_MEMBERS": members, "_KEYWORDS": keywords}


if __name__ == "__main__":
    if not sys.argv[1:]:
        print(json.dumps(survey()))
    for title, words in tables(*sys.argv[1:]).items() if sys.argv[1:] else ():
        print(f'{title} = """', textwrap.fill(" ".join(sorted(words)), 100), '"""', sep="\n")
