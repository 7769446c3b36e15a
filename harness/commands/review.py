"""`solgrade review`: serving the marking desk."""

import contextlib
import errno
import logging
import socket
import sys
import threading
import webbrowser
from pathlib import Path

from werkzeug.serving import make_server

from harness.commands.export import publish
from harness.desk.decisions import Desk
from harness.desk.guard import HOST, new_token
from harness.desk.live_run import LiveRun
from harness.desk.server import create_app
from harness.model.errors import InputError
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook
from harness.wiring.course import default_rubric


def run_review(path: Path, port: int, open_browser: bool) -> int:
    with _listen(port) as listener:
        if sys.stderr.isatty():  # After an upgrade, a large class takes a while.
            print("Bringing the pages up to date...", file=sys.stderr)
        desk, token = open_desk(path), new_token()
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
            if open_browser:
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
        publish(Gradebook(run, roster, default_rubric()))
    return Desk(LiveRun(run, default_rubric()))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InputError(f"Port {port} {reason}. Leave out --port to take any free one.") from None
