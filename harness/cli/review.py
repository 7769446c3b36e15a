"""`solgrade review`: serving the marking desk."""

import contextlib
import errno
import logging
import signal
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from werkzeug.serving import BaseWSGIServer, make_server

from harness.cli.export import opened, publish
from harness.desk.decisions import Desk
from harness.desk.idle_publisher import IdlePublisher
from harness.desk.live_run import LiveRun
from harness.desk.queue import PARTS, Scope, scopes_in
from harness.desk.server import HOST, create_app, new_token
from harness.model.messages import InputError, listed


def run_review(options: Namespace) -> int:
    with _listen(options.port) as listener:
        if sys.stderr.isatty():  # After an upgrade, a large class takes a while.
            print("Bringing the pages up to date...", file=sys.stderr)
        desk, token = open_desk(options.run, options.marker_name or ""), new_token()
        desk.scope = _scope(desk, options)
        port = listener.getsockname()[1]
        url = f"http://{HOST}:{port}/{token}/"
        # Its log would repeat the token on every line.
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        publisher = IdlePublisher(desk)
        app = create_app(desk, token, publisher.soon)
        server = make_server(HOST, port, app, threaded=True, fd=listener.fileno())
        with _shut_down_by_signals(server):
            with contextlib.suppress(KeyboardInterrupt):
                print(url)
                print("The marking desk is open. Decisions are saved as you go; Ctrl-C stops.")
                sys.stdout.flush()
                if not options.no_browser:
                    # Some browsers do not return until they are closed.
                    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
                server.serve_forever()
            listener.close()
            publisher.finish()
    with contextlib.suppress(OSError):  # The terminal may be gone.
        print("The marking desk is closed.", flush=True)
    return 0


@contextlib.contextmanager
def _shut_down_by_signals(server: BaseWSGIServer) -> Iterator[None]:
    """A `kill`, or a closed terminal, must leave the upload files as up to date as Ctrl-C does."""

    def shut_down(*_: object) -> None:
        # It waits for the loop that this handler has interrupted.
        threading.Thread(target=server.shutdown, daemon=True).start()

    known = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    # Not after `nohup`.
    fatal = [signum for signum in known if signal.getsignal(signum) == signal.SIG_DFL]
    for signum in fatal:
        signal.signal(signum, shut_down)
    try:
        yield
    finally:
        for signum in fatal:
            signal.signal(signum, signal.SIG_DFL)


def open_desk(path: Path, name: str = "") -> Desk:
    with opened(path) as (book, assignment):
        publish(book, assignment.outline)
    desk = Desk(LiveRun(book.run, assignment.toml), name)
    desk.run.book.decisions.notes += book.decisions.notes
    return desk


def _scope(desk: Desk, options: Namespace) -> Scope:
    """With no option, the sheet's marker of that name, if there is one."""
    known = {(scope.part, scope.name.casefold()): scope for scope in scopes_in(desk.run.book)}
    for part in PARTS:
        if name := getattr(options, part):
            if (part, name.casefold()) not in known:
                names = listed(
                    [f'"{scope.name}"' for scope in known.values() if scope.part == part]
                )
                has = (
                    f"It has {names}."
                    if names
                    else f'Grade with a --sheet that has a "{part.title()}" column.'
                )
                raise InputError(f'The sheet has no {part} "{name}". {has}')
            return known[part, name.casefold()]
    return known.get(("marker", (options.marker_name or "").casefold()), Scope())


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InputError(f"Port {port} {reason}. Leave out --port to take any free one.") from None
