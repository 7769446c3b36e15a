"""sqlite3 opens files from C, where the audit hook cannot see, so each connection is watched."""

import os
import sys
from functools import partial
from typing import Any

from harness.sandbox.worker.scratch import Scratch

_CLOCKS = {"current_timestamp": "%F %T", "current_date": "%F", "current_time": "%T"}


def adapt_sqlite(sqlite3: Any, scratch: Scratch) -> None:
    """The audit hook refuses any connection that is made in another way."""
    real_connect, time = sqlite3.connect, sys.modules["time"]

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

    def connect(database: Any, *given: Any, **named: Any) -> Any:
        check(os.fsdecode(database))
        with scratch.refusals.allowing("sqlite3.connect"):
            connection = real_connect(database, *given, **named)
        connection.set_authorizer(authorize)
        for name, form in _CLOCKS.items():
            connection.create_function(name, 0, partial(time.strftime, form))
        return connection

    sqlite3.connect = sqlite3.dbapi2.connect = connect
