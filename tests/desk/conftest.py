import pytest

from tests.support.browser import launch


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with playwright.sync_playwright() as driver:
        chromium = launch(driver)
        if not chromium:
            pytest.skip("No Chromium: put one on PATH, or run `playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    page, surprises = browser.new_page(viewport={"width": 1366, "height": 660}), []

    def answer(dialog):
        surprises.extend([] if dialog.type == "beforeunload" else [dialog.message])
        dialog.accept()

    page.on("pageerror", lambda error: surprises.append(error))
    page.on("dialog", answer)
    yield page
    page.close()
    assert not surprises
