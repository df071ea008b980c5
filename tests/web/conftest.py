"""Fixtures for the tests that run in a real Chromium."""

import os
import shutil

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_SKIPPED = pytest.StashKey[str]()
_REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`${event.effectiveDirective} refused ${event.blockedURI}`))"""


def _do_without(config, reason):
    if os.environ.get("MAZERUN_NEED_BROWSER"):
        pytest.fail(reason, pytrace=False)
    config.stash[_SKIPPED] = reason
    pytest.skip(reason)


def pytest_terminal_summary(terminalreporter, config):
    if reason := config.stash.get(_SKIPPED, None):
        terminalreporter.write_line(f"Skipped the browser tests in tests/web: {reason}")


@pytest.fixture(scope="session")
def browser(pytestconfig):
    """Gives the Chromium that MAZERUN_CHROMIUM names, or else one on the PATH."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _do_without(pytestconfig, "they need Playwright. Run: python tools/run.py setup browser")
    chosen = os.environ.get("MAZERUN_CHROMIUM")
    path = next(filter(None, map(shutil.which, [chosen] if chosen else _NAMES)), None)
    if not path:
        _do_without(pytestconfig, "they need Chromium, on the PATH or named by MAZERUN_CHROMIUM.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Gives a function that opens a page on a device of its own, with Playwright's options.

    An error in any of its tabs fails the test, unless it holds one of the `expected` texts.
    """
    devices, errors = [], []

    def open_page(url=None, *, expected=(), **options):
        def note(text):
            if not any(part in text for part in expected):
                errors.append(text)

        device = browser.new_context(**{"locale": "en-GB", **options})
        devices.append(device)
        device.set_default_timeout(15_000)
        device.add_init_script(_REPORT_VIOLATIONS)
        device.on("console", lambda message: message.type == "error" and note(message.text))
        device.on("weberror", lambda event: note(event.error.stack or event.error.message))
        page = device.new_page()
        if url:
            page.goto(url)
        return page

    yield open_page
    for device in devices:
        device.close()
    assert errors == []


@pytest.fixture
def serve_files(open_page):
    """Gives a function that opens a page whose requests are answered from a dictionary."""
    types = {"html": "text/html", "js": "text/javascript", "css": "text/css"}

    def serve_files(files, **options):
        files = {"index.html": b"<!doctype html><link rel=icon href=data:,>", **files}

        def answer(route):
            name = route.request.url.removeprefix("http://localhost/") or "index.html"
            if name in files:
                route.fulfill(body=files[name], content_type=types.get(name.rpartition(".")[2]))
            else:
                route.fulfill(status=404)

        page = open_page(**options)
        page.context.route("**/*", answer)
        page.goto("http://localhost/")
        return page

    return serve_files
