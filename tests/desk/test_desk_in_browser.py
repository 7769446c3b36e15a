import pytest

from tests.support.browser import serving, type_in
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


@pytest.fixture
def run(browser, tmp_path_factory):
    return own_copy(tmp_path_factory)


@pytest.fixture
def url(run):
    with serving(run) as url:
        yield url


def go(page, key):
    """Press a key that loads another page of the static report. Returns that page's heading."""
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
    assert type_in(page, "j") == "Hal Brandt"
    # Each of these letters is a shortcut outside a text field.
    assert type_in(page, "m40ca qu<Shift+Enter>x<Enter>") == "Cy Okafor"
    assert decisions(run) == [(HAL, "total", "40", "a qu\nx")]
    expect(page.get_by_role("status")).to_have_text(
        "Saved: total set to 40, for Hal Brandt (508). The final mark is now 40 (was 0)."
    )

    assert type_in(page, "gw<Enter>") == "Gus Tanaka"
    assert [row[0] for row in decisions(run)] == [HAL, CY, DEE]
    assert type_in(page, "<Control+z>") == "Cy Okafor"
    assert [row[0] for row in decisions(run)] == [HAL]

    assert [type_in(page, key) for key in "jk"] == ["Dée Núñez", "Cy Okafor"]
    assert type_in(page, "gw<Enter>a<Enter>") == MARKED_UP_NAME
    assert type_in(page, "a<Enter>a<Enter>") == "Queue"
    assert (final_mark(run, CY), final_mark(run, DEE)) == ("97", "97")
    assert (EVE, DOUBT) in [row[:2] for row in decisions(run)]
    expect(page.locator("main")).to_contain_text("Nothing is waiting.")


@pytest.mark.slow
def test_a_fault_is_shown_beside_its_line_and_an_edit_meanwhile_is_kept(page, run, url):
    page.goto(url + "index.html")
    page.locator("summary", has_text=SHARED_FAULT).first.press("Enter")
    page.locator("details").get_by_role("link", name="Bo Marsh").focus()
    assert type_in(page, "<Enter>") == "Bo Marsh"
    assert is_in_sight(page.locator(".found").first)
    for part in (".decide .finding", ".decide .main"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)

    with open(run / "adjustments.csv", "a") as file:
        file.write(f"{BO},{SHARED_FAULT},3,From the spreadsheet.\n")
    fill(page, "c", MARKUP)
    assert type_in(page, "<Enter>") == "Bo Marsh"
    expect(page.locator("#notice")).to_contain_text('now has 3, "From the spreadsheet."')
    expect(page.get_by_label("Comment for the student")).to_have_value(MARKUP)
    assert decisions(run) == [(BO, SHARED_FAULT, "3", "From the spreadsheet.")]
    type_in(page, "<Escape><Escape><Enter>")
    assert decisions(run) == [(BO, SHARED_FAULT, "3", MARKUP)]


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
    assert all(url.startswith(run.as_uri()) for url in requested)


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
