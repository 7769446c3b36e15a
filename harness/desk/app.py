"""The desk's web application: its routes, all under a random token, and its refusals."""

import contextlib
import hmac
import secrets
from collections.abc import Callable
from functools import partial

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from harness.desk.decisions import ConflictError, Desk
from harness.desk.site import Site
from harness.model.messages import InputError
from harness.reports.html_templates import asset, stylesheet
from harness.runs.files import as_bytes

MAX_REQUEST_BYTES = 1 << 20
# Each start has a new token, and so new addresses: a cached asset is never an old one.
_CACHED = {"Cache-Control": "private, max-age=86400"}
View = Callable[..., ResponseReturnValue]
HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(desk: Desk, token: str, publish: Callable[[], None]) -> flask.Flask:
    """`publish` is called after each request, to see to the derived files."""
    app = flask.Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.before_request(partial(refuse_strangers, token))
    app.after_request(with_safe_headers)
    root = f"/{token}/"
    site = Site(desk, root)
    routes: list[tuple[str, str, View]] = [
        ("GET", "", site.queue),
        ("GET", "queue.html", site.queue),
        ("GET", "index.html", site.whole_class),
        ("GET", "students/<key>.html", site.student),
        ("GET", "pairs/<int:number>.html", site.pair),
        ("GET", "feedback/<key>.html", site.feedback),
        ("GET", "comments.html", site.comments),
        ("POST", "comments", site.edit_comments),
        ("POST", "decide", site.decide),
        ("POST", "undo", partial(site.reverse, is_redo=False)),
        ("POST", "redo", partial(site.reverse, is_redo=True)),
    ]
    for method, path, view in routes:
        handler = partial(_in_turn, site, view, publish)
        app.add_url_rule(root + path, f"/{path}", handler, methods=[method])
    for path, text, kind in (
        ("style.css", stylesheet(), "text/css"),
        ("app.js", asset("app.js"), "text/javascript"),
        ("desk.js", asset("replay.js") + asset("desk.js"), "text/javascript"),
    ):
        respond = partial(flask.Response, text, headers=_CACHED, mimetype=kind)
        app.add_url_rule(root + path, path, respond)
    return app


def _in_turn(
    site: Site, view: View, publish: Callable[[], None], **arguments: object
) -> ResponseReturnValue:
    """One request at a time, on the files as they are now."""
    with site.desk.lock:
        try:
            site.desk.run.catch_up()
            page = view(**arguments)
            return as_bytes(page) if isinstance(page, str) else page
        except ConflictError as error:
            reason, status = str(error), 409
        except InputError as error:
            reason, status = str(error), 400
        except NotFound:
            reason, status = "This run has no such student, item or pair.", 404
        except OSError as error:
            reason = f'"{error.filename}": {error.strerror}. Close any program that has it open.'
            status = 503
        finally:
            with contextlib.suppress(InputError):  # Another solgrade is writing, and will do it.
                publish()
        return as_bytes(site.refusal(reason)), status


def new_token() -> str:
    return secrets.token_urlsafe(24)


def refuse_strangers(token: str) -> flask.Response | None:
    request = flask.request
    port = request.environ["SERVER_PORT"]
    host = request.headers.get("Host")
    suffix = "" if port == "80" else f":{port}"
    # Another Host is DNS rebinding; another Origin is a page elsewhere posting here.
    is_ours = host in (HOST + suffix, "localhost" + suffix)
    is_ours &= request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    given = request.path.lstrip("/").partition("/")[0].encode("utf-8", "replace")
    if is_ours and hmac.compare_digest(given, token.encode()):
        return None
    text = "Open the whole address that `solgrade review` printed.\n"
    return flask.Response(text, 403, mimetype="text/plain")


def with_safe_headers(response: flask.Response) -> flask.Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
