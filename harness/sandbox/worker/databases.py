"""sqlite3 opens files from C, where the audit hook cannot see, so each connection is watched."""

import contextlib
import os
import sys
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any

from harness.sandbox.worker.scratch import Scratch

_ARGUMENTS_BEFORE_FACTORY = 4
_CLOCKS = {"current_timestamp": "%F %T", "current_date": "%F", "current_time": "%T"}
# Each with the place of its first argument that is a time. If that is left out, it is now.
_OF_TIME = dict.fromkeys(("date", "time", "datetime", "julianday", "unixepoch", "timediff"), 0)
_OF_TIME["strftime"] = 1


def adapt_sqlite(sqlite3: Any, scratch: Scratch) -> None:
    """The audit hook refuses any connection that is made in another way."""
    real_connect, time = sqlite3.connect, sys.modules["time"]

    # Unlike its base, it can be referred to weakly.
    factory = type("Connection", (sqlite3.Connection,), {"__module__": "sqlite3"})

    def check(name: str) -> None:
        from urllib.parse import unquote, urlsplit

        # Whether it is read as a URI depends on how SQLite was built, so it must pass as both.
        for path in {name, unquote(urlsplit(name).path) if name.startswith("file:") else name}:
            if path not in ("", ":memory:"):
                scratch.check(path, writing=True)

    def authorize(action: int, subject: str | None, *_: object) -> int:
        if action == sqlite3.SQLITE_ATTACH:
            check(os.sep if subject is None else subject)  # An exception here is a denial.
        elif action == sqlite3.SQLITE_PRAGMA and str(subject).lower().endswith("_directory"):
            check(os.sep)
        return 0

    @cache
    def calculator() -> Any:
        with scratch.refusals.allowing("sqlite3.connect"):
            connection = real_connect(":memory:", check_same_thread=False)
        connection.set_authorizer(authorize)
        return connection

    def at_pinned_time(function: str, *given: Any) -> Any:
        """SQLite's own answer, with the pinned clock's time in place of 'now'."""
        values, first = list(given), _OF_TIME[function]
        if len(values) == first or str(values[first]).lower() in ("subsec", "subsecond"):
            values.insert(first, "now")
        for place in range(first, len(values)):
            if str(values[place]).lower() == "now":
                values[place] = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f")[:-3]
        query = f"select {function}({', '.join('?' * len(values))})"
        return calculator().execute(query, values).fetchone()[0]

    def connect(database: Any, *given: Any, **named: Any) -> Any:
        check(os.fsdecode(database))
        if len(given) <= _ARGUMENTS_BEFORE_FACTORY:
            named.setdefault("factory", factory)
        with scratch.refusals.allowing("sqlite3.connect"):
            connection = real_connect(database, *given, **named)
        with contextlib.suppress(TypeError):
            scratch.handles.add(connection)
        connection.set_authorizer(authorize)
        for name, form in _CLOCKS.items():
            connection.create_function(name, 0, partial(time.strftime, form))
        for name in _OF_TIME:
            # Only a function that is said to be deterministic may be used in an index.
            connection.create_function(name, -1, partial(at_pinned_time, name), deterministic=True)
        connection.create_function("random", 0, lambda: int.from_bytes(os.urandom(8), signed=True))
        connection.create_function("randomblob", 1, lambda size: os.urandom(max(1, int(size or 0))))
        return connection

    sqlite3.connect = sqlite3.dbapi2.connect = connect
