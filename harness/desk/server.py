"""Serving the desk on this machine until it is stopped."""

import contextlib
import errno
import gc
import logging
import signal
import socket
import threading
from collections.abc import Callable, Iterator

from werkzeug.serving import BaseWSGIServer, make_server

from harness.desk.app import HOST, create_app, new_token
from harness.desk.decisions import Desk
from harness.desk.idle_publisher import IdlePublisher
from harness.model.messages import InputError


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InputError(f"Port {port} {reason}. Leave out --port to take any free one.") from None


def serve(desk: Desk, listener: socket.socket, announce: Callable[[str], None]) -> None:
    """`announce` is given the address, once it is safe to stop the desk."""
    port, token = listener.getsockname()[1], new_token()
    # Its log would repeat the token on every line.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    publisher = IdlePublisher(desk)
    app = create_app(desk, token, publisher.soon)
    server = make_server(HOST, port, app, threaded=True, fd=listener.fileno())
    gc.freeze()  # A collection that walked a large class's results would hold up a page.
    with _shut_down_by_signals(server):
        with contextlib.suppress(KeyboardInterrupt):
            announce(f"http://{HOST}:{port}/{token}/")
            server.serve_forever()
        listener.close()
        publisher.finish()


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
