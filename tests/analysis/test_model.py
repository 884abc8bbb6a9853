import functools
import hashlib
import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from corefviz.analysis import model
from corefviz.errors import CorefvizError


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A server on loopback that holds a stand-in for the model's package."""
    package = tmp_path / "stand-in.tar.bz2"
    with tarfile.open(package, "w:bz2") as archive:
        entry = tarfile.TarInfo(f"site-packages/en_core_web_md/{model.MODEL}/meta.json")
        entry.size = 2
        archive.addfile(entry, io.BytesIO(b"{}"))
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code="-", size="-"):
            requests.append(self.path)

    server = HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    address = SimpleNamespace(base_url=f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(model, "Channel", lambda name: address)
    monkeypatch.setattr(model, "PACKAGE", package.name)
    monkeypatch.setattr(model, "SHA256", hashlib.sha256(package.read_bytes()).hexdigest())
    yield SimpleNamespace(package=package, requests=requests, cache=tmp_path / "cache", server=server)
    server.shutdown()
    server.server_close()


def test_many_callers_at_once_download_once(channel):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: model.fetch_model(cache=channel.cache), range(4)))
    assert [(folder / "meta.json").read_text() for folder in folders] == ["{}"]
    assert len(channel.requests) == 1


def test_a_wrong_checksum_leaves_no_model(channel, monkeypatch):
    monkeypatch.setattr(model, "SHA256", "0" * 64)
    with pytest.raises(CorefvizError, match="checksum"):
        model.fetch_model(cache=channel.cache)
    assert not any(path.is_dir() for path in channel.cache.iterdir())


def test_a_failed_download_says_what_to_do(channel):
    channel.package.unlink()
    with pytest.raises(CorefvizError, match="COREFVIZ_SPACY_MODEL"):
        model.fetch_model(cache=channel.cache)


def test_a_download_cut_short_says_what_to_do(channel):
    channel.package.write_bytes(channel.package.read_bytes()[:40])
    with pytest.raises(CorefvizError, match="COREFVIZ_SPACY_MODEL"):
        model.fetch_model(cache=channel.cache)


def test_a_setting_that_names_no_model_is_reported(monkeypatch, tmp_path):
    monkeypatch.setenv("COREFVIZ_SPACY_MODEL", str(tmp_path / "missing"))
    with pytest.raises(CorefvizError, match="cannot load"):
        model.load_model()
