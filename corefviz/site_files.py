"""Where the app's scripts and the sample stories are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries them inside the package; a checkout has them at its top.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
SAMPLES = SITE / "sample_stories"
