"""Progress, warnings and errors, all on standard error."""

import re
import sys
import time

from tqdm import tqdm

from corefviz.errors import CorefvizWarning

LOG_SECONDS = 10


class Console:
    def __init__(self, quiet: bool = False) -> None:
        self.errors = 0
        self._quiet = quiet
        self._bar: tqdm | None = None
        self._logged = time.monotonic()
        self._warned: set[str] = set()

    def progress(self, task: str, share: float) -> None:
        """A bar on a terminal; in a log, a line now and then."""
        if self._quiet:
            return
        if sys.stderr.isatty():
            if self._bar is None:
                layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
                self._bar = tqdm(total=1.0, bar_format=layout, leave=False, miniters=0, dynamic_ncols=True)
            self._bar.set_description_str(printable(task), refresh=False)
            self._bar.update(min(1.0, share) - self._bar.n)
        elif time.monotonic() - self._logged > LOG_SECONDS:
            self._logged = time.monotonic()
            self.note(f"{task} {share:.0%}")

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def note(self, message: str) -> None:
        if not self._quiet:
            self._say(message)

    def warning(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._say(f"corefviz: warning: {message}")

    def error(self, message: str) -> None:
        """The work may go on, but the exit status will not be 0."""
        self.errors += 1
        self._say(f"corefviz: error: {message}")

    def show_warning(self, message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        """Stands in for `warnings.showwarning`. What libraries warn of is nothing that users can mend."""
        if issubclass(category, CorefvizWarning):
            self.warning(str(message))

    def _say(self, line: str) -> None:
        tqdm.write(printable(line), file=sys.stderr)


def printable(text: str) -> str:
    """One line without control characters, by which a story or its name could command the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
