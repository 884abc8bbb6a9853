import os

import pytest
from playwright.sync_api import Error, expect

from benchmarks.driver import PATIENCE_SECONDS, Server, chromium, new_page

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 4)


@pytest.fixture(scope="package")
def browser():
    try:
        with chromium() as launched:
            yield launched
    except Error as error:
        if os.environ.get("CI") or "Executable doesn't exist" not in str(error):
            raise
        pytest.skip("Chromium is not installed: install it, or run `playwright install chromium`")


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """One server and one library for all the tests, so each works on a text of its own."""
    installed = os.environ.get("COREFVIZ_COMMAND")  # how CI tries the wheel
    running = Server(tmp_path_factory.mktemp("library"), *([(installed,)] if installed else []))
    yield running
    running.stop()


@pytest.fixture
def page(browser, server):
    """Fails the test on an error in the script or on the server, and on any request to another host."""
    page, faults, logged = new_page(browser), [], len(server.log.read_text())
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda r: r.url.startswith((server.url, "blob:", "data:")) or faults.append(r.url))
    yield page
    page.close()
    assert not faults
    assert "Traceback" not in server.log.read_text()[logged:]
