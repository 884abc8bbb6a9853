"""The app as people use it: from a real input event in Chromium to the frame that shows its result."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, expect

from benchmarks.driver import Server, chromium, new_page, open_text, settle, upload
from benchmarks.texts import SIZES, passage
from corefviz.formats.table import read_path, write

_REPEATS = 5
_SLIDER_VALUES = (0.15, 1.4, 0.55, 2.2, 0.9)

# Times the last input event to the frame after the server's answer, by the page's own clock.
_WATCH = """done => {
  const host = document.querySelector(".st-key-bench [data-testid=stBidiComponentIsolated]");
  const bench = host.shadowRoot.workbench;
  const finished = new Function("bench", `return bench.channel.idle && (${done})`);
  let began;
  const begin = (event) => (began = event.timeStamp);
  for (const type of ["input", "keydown"]) addEventListener(type, begin, { capture: true, once: true });
  window.timing = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`No repaint; input at ${began}; idle: ${bench.channel.idle}`)), 20000);
    const receive = bench.receive;
    bench.receive = (...data) => {
      receive.apply(bench, data);
      if (!began || !finished(bench)) return;
      delete bench.receive;
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    };
  });
}"""


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = new_page(browser)
        page.set_default_timeout(240_000)
        server = Server(Path(folder))
        try:
            page.goto(server.url)
            settle(page)
            yield "Start to highlighted chains, warm", f"{_restart(server, page):.1f} s"
            yield from _tales(page, corpora)
            for words in SIZES:
                yield from (
                    (f"{words:,} words: {what}", figure)
                    for what, figure in _story(server, page, corpora, words)
                )
        finally:
            server.stop()


def _tales(page: Page, corpora: Path) -> Iterator[tuple[str, str]]:
    times = []
    for tale in read_path(corpora / "grimm" / "dev.conll"):
        export = write([tale], "conll")
        before = page.locator(".cell").first.inner_text()
        upload(page, export.filename, export.data)
        page.locator("[role=dialog]").wait_for(state="detached")
        expect(page.locator(".cell").first).not_to_have_text(before, use_inner_text=True, timeout=60_000)
        settle(page)
        times += _slides(page, 3)
    times.sort()
    yield (
        "Grimm dev: slider to repaint, median and 95th percentile",
        f"{median(times):.0f} ms, {times[int(0.95 * len(times))]:.0f} ms",
    )


def _story(server: Server, page: Page, corpora: Path, words: int) -> Iterator[tuple[str, str]]:
    page.goto(server.url)
    settle(page)
    began = time.perf_counter()
    open_text(page, f"{words} words", passage(corpora, words))
    readable = time.perf_counter() - began
    settle(page)
    yield (
        "upload to first page, and to the whole solved",
        f"{readable:.1f} s, {time.perf_counter() - began:.1f} s",
    )
    yield "slider to repaint", _median(_slides(page, _REPEATS))
    settle(page)
    page.get_by_role("tab", name="Why").click()
    yield "explanation", _median(_keys(page, ["j"], "bench.data.why?.current", partial(_rest, page)))

    settle(page)
    page.get_by_role("link", name="Annotate").click()
    page.locator(".workbench.annotate").wait_for()
    settle(page)
    yield "move a mention to repaint", _median(_keys(page, ["1", "2"], "true", lambda: _step(page)))
    yield "undo to repaint", _median(_keys(page, ["z", "Z"]))
    yield (
        "delete a mention to repaint",
        _median(_keys(page, ["Delete"], "true", lambda: _step(page), repeats=3)),
    )
    settle(page)
    yield "server's peak memory so far", _peak_memory(server)

    address = page.url
    _restart(server, page)
    began = time.perf_counter()
    page.goto(address)
    page.locator(".mention").first.wait_for()
    yield "reopen after a restart, page load included", f"{time.perf_counter() - began:.1f} s"


def _restart(server: Server, page: Page) -> float:
    page.goto("about:blank")
    server.stop()
    began = time.perf_counter()
    server.start()
    page.goto(server.url)
    page.locator(".mention").first.wait_for()
    return time.perf_counter() - began


def _rest(page: Page) -> None:
    """Long enough to read the last explanation, while its tipping points are tried."""
    page.wait_for_timeout(1000)


def _step(page: Page) -> None:
    for _ in range(3):
        page.keyboard.press("j")


def _slides(page: Page, repeats: int) -> list[float]:
    sliders = cycle(page.get_by_label(f"{name} penalty") for name in ("speaker", "exact", "disjoint"))
    return [
        # One event, as in the middle of a drag.
        _timed(page, partial(slider.evaluate, _SLIDE, value), "true")
        for slider, value in islice(zip(sliders, cycle(_SLIDER_VALUES)), repeats)
    ]


_SLIDE = """(slider, value) => {
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
}"""


def _keys(
    page: Page,
    keys: list[str],
    done: str = "true",
    before: Callable[[], None] = lambda: None,
    repeats: int = _REPEATS,
) -> list[float]:
    times = []
    for key in islice(cycle(keys), repeats):
        before()
        times.append(_timed(page, partial(page.keyboard.press, key), done))
    return times


def _timed(page: Page, act: Callable[[], object], done: str) -> float:
    page.evaluate(_WATCH, done)
    act()
    milliseconds: float = page.evaluate("window.timing")
    page.wait_for_timeout(100)
    return milliseconds


def _median(times: list[float]) -> str:
    return f"{median(times):.0f} ms"


def _peak_memory(server: Server) -> str:
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        return (
            f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:,.0f} MB (now, not at its peak)"
        )
    kilobytes = next(line.split()[1] for line in status.read_text().splitlines() if line.startswith("VmHWM"))
    return f"{int(kilobytes) / 1024:,.0f} MB"
