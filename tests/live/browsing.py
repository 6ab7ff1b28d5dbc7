import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import PASSWORD

expect.set_options(timeout=20_000)
VIOLATIONS = """axe.run({resultTypes: ["violations"]}).then(({violations}) => violations.flatMap(
    (rule) => rule.nodes.map((node) => `${rule.id} at ${node.html}: ${node.failureSummary}`)))"""
# Resize observers run after a frame's callbacks, so it takes a second frame to see their work.
NEXT_DRAWN = "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"


def sign_up(page, name, button):
    page.get_by_label("Full name").fill(name)
    page.get_by_label("Username").fill(name.split()[0])
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def click(page, name):
    page.get_by_role("link", name=re.compile(re.escape(name))).or_(
        page.get_by_role("button", name=name, exact=True)
    ).first.click()


def assert_accessible(page):
    """In the dark at phone width, and then in the light as it was."""
    page.evaluate(Axe().axe_script)
    for scheme, size in ("dark", {"width": 360, "height": 740}), ("light", page.viewport_size):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        page.evaluate(NEXT_DRAWN)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], page.url
        # A colour that is still fading from the other scheme has the contrast of neither.
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        assert page.evaluate(VIOLATIONS) == [], page.url


def sign_in(new_page, demo, username, **options):
    page = new_page(demo.url, **options)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(re.search(rf"{username} +password: (\w+)", demo.log())[1])
    page.get_by_role("button", name="Sign in").click()
    return page
