"""A real server on loopback and a real Chromium, for the browser's benchmarks and tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE_SECONDS = 90
_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")


class Server:
    def __init__(self, data: Path, command: tuple[str, ...] = (sys.executable, "-m", "corefviz")) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url, self.data, self._command = f"http://127.0.0.1:{self.port}", data, command
        self.log = data / "server.log"
        data.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--no-browser", "--port", str(self.port)],
                env=os.environ | {"COREFVIZ_DATA": str(self.data)},
                cwd=self.data,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self) -> None:
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH or named by CHROMIUM, or else Playwright's own."""
    path = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "google-chrome"))), None
    )
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_QUIET) as browser,
    ):
        yield browser


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    return page


def settle(page: Page) -> None:
    """Waits until the workbench has nothing in flight and nothing provisional."""
    page.locator('.workbench[aria-busy="false"]').wait_for()


def upload(page: Page, name: str, content: bytes) -> None:
    page.locator(".st-key-open-button button").click()
    page.locator("[role=dialog] input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def open_text(page: Page, name: str, text: str) -> None:
    """Returns once the story's first words are in the panes."""
    upload(page, f"{name}.txt", text.encode())
    page.locator("[role=dialog]").wait_for(state="detached")
    page.locator(".cell", has_text=" ".join(text.split("\n")[0].split()[:4])).first.wait_for()
