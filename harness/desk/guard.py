"""Who may use the desk: this machine's browser, at our own origin, with the token."""

import hmac
import secrets

import flask

HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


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
