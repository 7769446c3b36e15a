import shutil
import threading
from pathlib import Path

import pytest
from werkzeug.serving import make_server

from harness.cli.review import open_desk
from harness.desk.server import HOST, create_app
from tests.support.classroom import (
    BO,
    CY,
    DEE,
    DOUBT,
    EVE,
    HAL,
    MARKED_UP_NAME,
    MARKUP,
    SHARED_FAULT,
    decisions,
    final_mark,
    own_copy,
)

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect

PAGES = (
    "queue.html",
    "index.html",
    f"students/{EVE}.html",
    "pairs/1.html",
    "students/no-one.html",
)
PROBLEMS = """() => [
  ...[...document.querySelectorAll("input:not([type=hidden]), textarea, a, button, svg, progress")]
    .filter((one) => !(one.ariaLabel || one.labels?.length || one.textContent.trim()))
    .map((one) => `no label: ${one.outerHTML}`),
  ...(document.querySelectorAll("main h1").length === 1 ? [] : ["not one heading"]),
  ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the window"] : []),
  ...(document.querySelector("img, main script") ? ["markup got through"] : []),
]"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
        program = next(on_path, driver.chromium.executable_path)
        if not Path(program).exists():
            pytest.skip("No Chromium: put one on PATH, or run `playwright install chromium`")
        chromium = driver.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context()


@pytest.fixture
def run(browser, tmp_path_factory):
    return own_copy(tmp_path_factory)


@pytest.fixture
def url(run):
    server = make_server(HOST, 0, create_app(open_desk(run), "token"), threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    yield f"http://{HOST}:{server.port}/token/"
    server.shutdown()
    thread.join()


@pytest.fixture
def page(context):
    page, surprises = context.new_page(), []
    page.on("pageerror", lambda error: surprises.append(error))
    page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert not surprises


def go(page, key):
    """Press a key that leads to another page. Returns that page's heading."""
    page.evaluate("sessionStorage.clear()")  # As if the last press were a while ago.
    with page.expect_navigation():
        page.keyboard.press(key)
    return page.inner_text("h1")


def fill(page, key, text):
    page.keyboard.press(key)
    page.keyboard.insert_text(text)
    page.keyboard.press("Escape")


def is_in_sight(line):
    return line.evaluate(
        """(line) => {
          const [own, pane] = [line, line.closest(".pane")].map((x) => x.getBoundingClientRect());
          return own.top > pane.top && own.bottom < Math.min(pane.bottom, innerHeight);
        }"""
    )


@pytest.mark.slow
def test_a_ta_works_through_the_queue_by_keyboard(page, run, url):
    page.goto(url)
    assert go(page, "j") == "Hal Brandt"
    fill(page, "m", "40")
    page.keyboard.press("c")
    page.keyboard.type("a qu")  # Each of these is a shortcut outside a text field.
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("x")
    assert go(page, "Enter") == "Cy Okafor"
    assert decisions(run) == [(HAL, "total", "40", "a qu\nx")]
    expect(page.get_by_role("status").first).to_have_text(
        "Saved: total set to 40, for Hal Brandt (508)"
    )

    page.keyboard.press("g")
    assert go(page, "w") == "Gus Tanaka"
    assert (final_mark(run, CY), final_mark(run, DEE)) == ("97", "97")
    assert go(page, "u") == "Cy Okafor"
    assert (final_mark(run, CY), final_mark(run, DEE)) == ("0", "0")

    assert [go(page, key) for key in "jk"] == ["Dée Núñez", "Cy Okafor"]
    page.keyboard.press("g")
    assert [go(page, key) for key in "aa"] == ["Gus Tanaka", MARKED_UP_NAME]
    assert [go(page, key) for key in ("Enter", "a")] == ["Ivy Rao", "Queue"]
    assert (EVE, DOUBT) in [row[:2] for row in decisions(run)]
    expect(page.locator("main")).to_contain_text("Nothing is waiting.")


def test_a_fault_is_shown_beside_its_line_and_an_edit_meanwhile_is_kept(page, run, url):
    page.goto(url + "index.html")
    page.locator("summary", has_text=SHARED_FAULT).first.press("Enter")
    page.locator("details").get_by_role("link", name="Bo Marsh").focus()
    assert go(page, "Enter") == "Bo Marsh"
    assert is_in_sight(page.locator(".found").first)
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport()

    with open(run / "adjustments.csv", "a") as file:
        file.write(f"{BO},{SHARED_FAULT},3,From the spreadsheet.\n")
    fill(page, "c", MARKUP)
    assert go(page, "Enter") == "Nothing was changed"
    expect(page.locator("main")).to_contain_text(MARKUP)
    assert go(page, "j") == "Bo Marsh"
    expect(page.get_by_label("Comment for the student")).to_have_value("From the spreadsheet.")
    go(page, "x")
    assert decisions(run) == []


@pytest.mark.slow
def test_the_static_report_sorts_searches_and_compares_offline(page, run):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto((run / "report" / "index.html").as_uri())
    names = page.locator("#students tbody tr:visible th")
    for _ in range(2):
        page.get_by_role("button", name="Mark").press("Enter")
    marks = page.locator("#students tbody td:nth-child(3)").all_inner_texts()
    assert marks[-1] == ""
    assert marks[:-1] == sorted(marks[:-1], key=float, reverse=True)
    fill(page, "/", "late")
    assert sorted(names.all_inner_texts()) == ["Cy Okafor", "Dée Núñez"]
    page.keyboard.press("/")
    page.keyboard.insert_text("nunez")
    assert go(page, "Enter") == "Dée Núñez"

    page.go_back()
    assert names.all_inner_texts() == ["Dée Núñez"]
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Mark")
    assert page.evaluate("fold('Søren Łuk O’Neil')") == "soren luk oneil"
    page.locator("#search").blur()
    assert " and " in go(page, "p")
    page.keyboard.press("n")
    expect(page.locator(".match").nth(1)).to_be_in_viewport()
    assert all(one.startswith(run.as_uri()) for one in requested)


@pytest.mark.slow
def test_every_page_is_labelled_inert_and_fits_a_phone(page, run, url):
    page.set_viewport_size({"width": 360, "height": 700})
    for address in (*(url + path for path in PAGES), (run / "feedback" / f"{EVE}.html").as_uri()):
        page.goto(address)
        assert page.evaluate(PROBLEMS) == [], address
    expect(page.locator("main")).to_contain_text("</pre><script>alert(2)</script>")


def test_a_page_can_be_dark_and_prints_light_and_whole(page, url):
    def red_of_the_ink():
        return page.evaluate("parseInt(getComputedStyle(document.body).color.slice(4))")

    page.goto(url + f"students/{EVE}.html")
    assert red_of_the_ink() < 64
    page.emulate_media(color_scheme="dark")
    assert red_of_the_ink() > 192
    page.emulate_media(media="print")
    assert red_of_the_ink() < 64
    expect(page.locator(".decide form")).to_be_hidden()
    assert page.locator(".pane").evaluate("(pane) => pane.scrollHeight <= pane.clientHeight")


@pytest.mark.slow
def test_a_hurried_person_loses_nothing(page, run, url):
    page.goto(url + f"students/{BO}.html?item={SHARED_FAULT}")
    page.keyboard.type("m2,5c7 lines are wrong.")
    go(page, "Enter")
    page.goto(url + f"students/{CY}.html?item={SHARED_FAULT}")
    page.keyboard.type("m3")
    go(page, "a")
    assert [row[2:] for row in decisions(run)] == [("2.5", "7 lines are wrong."), ("3", "")]

    page.goto(url + f"students/{CY}.html?item=late")
    page.context.clock.set_fixed_time(0)
    go(page, "a")
    page.keyboard.press("a")
    expect(page.locator("#too-soon")).to_contain_text("double press")
    assert len(decisions(run)) == 3


@pytest.mark.slow
def test_keys_typed_while_a_page_loads_decide_nothing(page, run, url):
    page.goto(url + f"students/{BO}.html?item={SHARED_FAULT}")
    page.context.clock.set_fixed_time(0)
    page.keyboard.type("m1")
    with page.expect_navigation():
        page.evaluate(
            """() => ["Enter", "m"].forEach((key) => document.body.dispatchEvent(
                 new KeyboardEvent("keydown", { key, bubbles: true })))"""
        )
    page.keyboard.type("x")
    expect(page.locator("#too-soon")).to_contain_text("were ignored")
    page.context.clock.set_fixed_time(5)
    page.keyboard.type("m2")
    go(page, "Enter")
    assert decisions(run) == [(BO, SHARED_FAULT, "2", "")]
