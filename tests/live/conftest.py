import pytest
from playwright.sync_api import sync_playwright

from benchmarks import services
from tests.live import processes


@pytest.fixture(scope="module", params=["embedded", "at scale"])
def site(request, tmp_path_factory):
    if request.param == "at scale":
        processes.need_services()
    start = services.site if request.param == "embedded" else services.site_at_scale
    with start(tmp_path_factory.mktemp("site")) as running:
        yield running
        assert "Internal Server Error" not in running.log()


@pytest.fixture(scope="module")
def browser():
    # The headless shell is the same engine without the desktop around it, and much quicker.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    program = processes.need("Chromium", *names)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. Any script error or blocked resource fails the test."""
    contexts, complaints = [], []

    def open_page(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and complaints.append(line.text)
        )
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with services.site(tmp_path_factory.mktemp("demo"), (services.PRIORLY, "demo")) as running:
        yield running
        assert "Internal Server Error" not in running.log()
