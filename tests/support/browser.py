"""A real browser, and a desk served to it as `solgrade review` serves one."""

from __future__ import annotations

import contextlib
import logging
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from werkzeug.serving import make_server

from harness.cli.review import open_desk
from harness.desk.app import HOST, create_app
from harness.desk.idle_publisher import IdlePublisher

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright


def launch(driver: Playwright) -> Browser | None:
    """None if there is no Chromium."""
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    program = next(on_path, driver.chromium.executable_path)
    if not Path(program).exists():
        return None
    return driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@contextlib.contextmanager
def serving(run: Path, delay: Callable[[], float] = lambda: 0) -> Iterator[str]:
    """Yields its address. `delay` gives the seconds by which each reply is slow."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    desk = open_desk(run, "Kim")
    publisher = IdlePublisher(desk)
    app = create_app(desk, "token", publisher.soon)
    app.before_request(lambda: time.sleep(delay()))
    server = make_server(HOST, 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield f"http://{HOST}:{server.port}/token/"
    finally:
        server.shutdown()
        thread.join()
        publisher.finish()


def settle(page: Page) -> str:
    """Wait until the desk has nothing left to do. Returns the page's heading."""
    heading: str = page.evaluate(
        """async () => {
          while (document.body.ariaBusy === "true") await new Promise((go) => setTimeout(go, 5));
          return document.querySelector("h1").innerText;
        }"""
    )
    return heading


def keys_of(script: str) -> list[str]:
    """Characters are keys, and so are names in angle brackets: "m3<Enter>"."""
    parts = script.replace(">", "<").split("<")
    return [key for n, part in enumerate(parts) for key in ([part] if n % 2 else part)]


def type_in(page: Page, script: str) -> str:
    """As fast as the browser takes it."""
    for key in keys_of(script):
        page.keyboard.press(key)
    return settle(page)
