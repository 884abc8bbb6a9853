"""Starting the app."""

import signal
import sys

from streamlit.web import cli

from corefviz.site_files import SITE
from corefviz.ui.loopback import ADDRESS


def serve(port: int | None = None, open_browser: bool = True) -> None:
    """Runs until interrupted. The other settings are in .streamlit/config.toml, beside app.py."""
    # Streamlit's environment variables outrank that file, and must not open the app to the network.
    options = [f"--server.address={ADDRESS}", "--browser.gatherUsageStats=false"]
    options.append(f"--server.headless={not open_browser}")
    if port is not None:
        options.append(f"--server.port={port}")
    signal.signal(signal.SIGINT, lambda *_: sys.exit())  # Ctrl+C is the way to stop, and no failure
    cli.main(["run", str(SITE / "app.py"), *options], prog_name="corefviz")
