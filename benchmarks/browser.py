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

_BENCH = (
    'document.querySelector(".st-key-bench [data-testid=stBidiComponentIsolated]")?.shadowRoot?.workbench'
)
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"

# Times the next input event, by the page's own clock: to the frame after the server's answer, and to the
# first frame that is not provisional.
_WATCH = f"""done => {{
  const bench = {_BENCH};
  const finished = new Function("bench", `return bench.channel.idle && (${{done}})`);
  const [repaint, final] = [Promise.withResolvers(), Promise.withResolvers()];
  window.timing = {{ repaint: repaint.promise, final: final.promise }};
  let began;
  const begin = (event) => (began = event.timeStamp);
  for (const type of ["input", "keydown"]) addEventListener(type, begin, {{ capture: true, once: true }});
  setTimeout(() => repaint.reject(new Error(`No repaint; input at ${{began}}`)), 20000);
  bench.receive = (data) => {{
    Object.getPrototypeOf(bench).receive.call(bench, data);
    if (!began || !finished(bench)) return;
    const took = {_PAINTED}.then((now) => now - began);
    repaint.resolve(took);
    if (!bench.data.working) final.resolve(took);
  }};
}}"""


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = new_page(browser)
        page.set_default_timeout(240_000)
        server, addresses = Server(Path(folder)), {}
        try:
            page.goto(server.url)
            settle(page)
            yield from _tales(page, corpora)
            for words in SIZES:
                for what, figure in _story(server, page, corpora, words):
                    yield f"{words:,} words: {what}", figure
                addresses[words] = page.url
            page.goto("about:blank")
            server.stop()
            began = time.perf_counter()
            server.start()
            _load(page, server.url)
            yield "Start to highlighted chains, warm", f"{time.perf_counter() - began:.1f} s"
            for words, address in addresses.items():
                settle(page)
                seconds = _load(page, address)
                yield f"{words:,} words: reopen after a restart, page load included", f"{seconds:.1f} s"
        finally:
            server.stop()


def _load(page: Page, address: str) -> float:
    """Seconds to the first frame with chains. Playwright's own waits look only twice a second."""
    page.goto(address, wait_until="commit")
    page.wait_for_function(f"{_BENCH}?.data")
    milliseconds: float = page.evaluate(_PAINTED)
    return milliseconds / 1000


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
    yield "last slider to the final result", _final(page)
    page.get_by_role("tab", name="Why").click()
    yield "explanation", _median(_keys(page, ["j"], "bench.data.why?.current", partial(_rest, page), 3))

    page.get_by_role("link", name="Annotate").click()
    page.locator(".workbench.annotate").wait_for()
    settle(page)
    yield "move a mention to repaint", _median(_keys(page, ["1", "2"], before=partial(_step, page)))
    yield "undo to repaint", _median(_keys(page, ["z", "Z"]))
    yield "last undo to the final result", _final(page)
    yield "delete a mention to repaint", _median(_keys(page, ["Delete"], before=partial(_step, page)))
    yield "last deletion to the final result", _final(page)
    yield "peak memory so far, server and worker together", _peak_memory(server)


def _rest(page: Page) -> None:
    """Long enough to read the last explanation, while its tipping points are tried."""
    page.wait_for_timeout(1000)


def _step(page: Page) -> None:
    for _ in range(3):
        page.keyboard.press("j")


def _slides(page: Page, repeats: int) -> list[float]:
    # Found beforehand, since looking for one takes the browser longer than a repaint.
    names = ("speaker", "exact", "disjoint")
    sliders = cycle([page.get_by_label(f"{name} penalty").element_handle() for name in names])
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
    milliseconds: float = page.evaluate("window.timing.repaint")
    page.wait_for_timeout(100)
    return milliseconds


def _median(times: list[float]) -> str:
    return f"{median(times):.0f} ms"


def _final(page: Page) -> str:
    settle(page)
    return _median([page.evaluate("window.timing.final")])


def _peak_memory(server: Server) -> str:
    main = psutil.Process(server.process.pid)
    processes = [main, *main.children()]
    if not Path("/proc").exists():
        return f"{sum(each.memory_info().rss for each in processes) / 2**20:,.0f} MB (now, not at its peak)"
    lines = [line for each in processes for line in Path(f"/proc/{each.pid}/status").read_text().splitlines()]
    return f"{sum(int(line.split()[1]) for line in lines if line.startswith('VmHWM')) / 1024:,.0f} MB"
