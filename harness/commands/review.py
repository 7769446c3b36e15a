"""`solgrade review`: serving the marking desk."""

import contextlib
import logging
import socket
import webbrowser
from pathlib import Path

from werkzeug.serving import make_server

from harness.commands.export import publish
from harness.desk.decisions import Desk
from harness.desk.server import HOST, create_app, new_token
from harness.model.errors import InputError
from harness.solitaire.course import default_rubric
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook


def run_review(path: Path, port: int, open_browser: bool) -> int:
    run = RunFolder(path)
    with run.claimed() as roster:
        publish(Gradebook(run, roster, default_rubric()))
    token = new_token()
    app = create_app(Desk(run, default_rubric()), token)
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        raise InputError(f"Port {port} is in use. Leave out --port to take any free one.") from None
    # Its log would repeat the token on every line.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with listener:
        port = listener.getsockname()[1]
        server = make_server(HOST, port, app, threaded=True, fd=listener.fileno())
        url = f"http://{HOST}:{port}/{token}/"
        print(
            f"{url}\nThe marking desk is open. Decisions are saved as you go; Ctrl-C stops.",
            flush=True,
        )
        if open_browser:
            webbrowser.open(url)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0
