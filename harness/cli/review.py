"""`solgrade review`: serving the marking desk."""

import contextlib
import errno
import logging
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from werkzeug.serving import make_server

from harness.cli.export import assignment_of, publish
from harness.desk.decisions import Desk
from harness.desk.live_run import LiveRun
from harness.desk.server import HOST, create_app, new_token
from harness.model.messages import InputError
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook


def run_review(options: Namespace) -> int:
    with _listen(options.port) as listener:
        if sys.stderr.isatty():  # After an upgrade, a large class takes a while.
            print("Bringing the pages up to date...", file=sys.stderr)
        desk, token = open_desk(options.run), new_token()
        port = listener.getsockname()[1]
        url = f"http://{HOST}:{port}/{token}/"
        # Its log would repeat the token on every line.
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        app = create_app(desk, token)
        server = make_server(HOST, port, app, threaded=True, fd=listener.fileno())
        with contextlib.suppress(KeyboardInterrupt):
            print(url)
            print("The marking desk is open. Decisions are saved as you go; Ctrl-C stops.")
            sys.stdout.flush()
            if not options.no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            server.serve_forever()
    # Let a decision that is under way reach the upload files, and begin no other.
    desk.lock.acquire()
    print("The marking desk is closed.")
    return 0


def open_desk(path: Path) -> Desk:
    run = RunFolder(path)
    with run.claimed() as roster:
        assignment = assignment_of(run, roster)
        publish(Gradebook(run, roster, assignment.toml), assignment.outline)
    return Desk(LiveRun(run, assignment.toml))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InputError(f"Port {port} {reason}. Leave out --port to take any free one.") from None
