"""`solgrade review`: serving the marking desk."""

import contextlib
import sys
import threading
import webbrowser
from argparse import Namespace
from functools import partial
from pathlib import Path

from harness.batch.open_run import opened, publish
from harness.desk.decisions import Desk
from harness.desk.live_run import LiveRun
from harness.desk.queue import PARTS, Scope, scope_for
from harness.desk.server import listen, serve


def run_review(options: Namespace) -> int:
    with listen(options.port) as listener:
        if sys.stderr.isatty():  # After an upgrade, a large class takes a while.
            print("Bringing the pages up to date...", file=sys.stderr)
        desk = open_desk(options.run, options.marker_name or "")
        asked = [Scope(part, name) for part in PARTS if (name := getattr(options, part))]
        desk.scope = scope_for(desk.run.book, next(iter(asked), None), options.marker_name or "")
        serve(desk, listener, partial(_announce, opens_browser=not options.no_browser))
    with contextlib.suppress(OSError):  # The terminal may be gone.
        print("The marking desk is closed.", flush=True)
    return 0


def _announce(url: str, opens_browser: bool) -> None:
    print(url)
    print("The marking desk is open. Decisions are saved as you go; Ctrl-C stops.", flush=True)
    if opens_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def open_desk(path: Path, name: str = "") -> Desk:
    with opened(path) as (book, assignment):
        publish(book, assignment.interface)
    desk = Desk(LiveRun(book.run, assignment.toml), name)
    desk.run.book.decisions.notes += book.decisions.notes
    return desk
