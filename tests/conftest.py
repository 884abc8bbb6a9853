import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora beside the checkout, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        # CI has the corpora, so their absence there is a fault.
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the corpora are not in {folder}")
    return folder


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test away from the user's own library."""
    folder = tmp_path / "corefviz-data"
    monkeypatch.setenv("COREFVIZ_DATA", str(folder))
    return folder
