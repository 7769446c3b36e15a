"""A browser's tab at the marking desk, without the browser."""

import html
import re

from harness.desk.app import create_app
from harness.desk.decisions import Desk
from harness.desk.live_run import LiveRun
from harness.runs.folder import RunFolder
from tests.support.classroom import words_of
from tests.support.programs import SOLITAIRE

TOKEN, ORIGIN = "the-token", "http://127.0.0.1:8123"


class Tab:
    """Sends back what a page's forms hold, as a browser would."""

    def __init__(self, run, name=""):
        desk = Desk(LiveRun(RunFolder(run), SOLITAIRE.toml), name)
        self.client = create_app(desk, TOKEN, desk.run.publish).test_client()

    def get(self, path, **options):
        return self.client.get(f"/{TOKEN}/{path}", base_url=ORIGIN, **options)

    def post(self, path, form, **options):
        return self.client.post(f"/{TOKEN}/{path}", base_url=ORIGIN, data=form, **options)

    def text(self, path):
        return words_of(self.get(path).text)

    def fields(self, path, ticks=False):
        page = self.get(path).text
        inputs = re.findall(r'<input ([^>]*?)name="([\w-]+)" value="([^"]*)"([^>]*)', page)
        fields = {
            name: value
            for kind, name, value, rest in inputs
            if (ticks and name not in ("action", "copy"))
            or "checked" in rest
            or not re.search("checkbox|radio", kind)
        }
        fields.update(
            ("comment", text) for text in re.findall("(?s)<textarea[^>]*>(.*)</textarea>", page)
        )
        return {name: html.unescape(text) for name, text in fields.items()}

    def form(self, student, item, group=False, ticks=False):
        return self.fields(f"students/{student}.html?item={item}", group or ticks)

    def decide(self, student, item, group=False, **typed):
        return self.post("decide", self.form(student, item, group) | {"action": "save"} | typed)

    def edit_comments(self, item, typed):
        return self.post("comments", self.fields(f"comments.html?item={item}") | typed)

    def step(self, name):
        form = rf'action="[^"]*{name}"[^>]*>\s*<[^>]*value="(\w+)'
        return {"step": re.search(form, self.get("").text)[1]}

    def undo(self):
        return self.post("undo", self.step("undo"))

    def redo(self):
        return self.post("redo", self.step("redo"))
