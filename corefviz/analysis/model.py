"""spaCy's English model: fetched once into the user's cache, loaded once a process."""

import asyncio
import functools
import gc
import os
import tempfile
import threading
from pathlib import Path

import platformdirs
import spacy
from filelock import FileLock
from rattler import Channel, Client
from rattler.package_streaming import download_and_extract
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import NumpyOps

from corefviz.errors import CorefvizError
from corefviz.progress import Progress, silent

SETTING = "COREFVIZ_SPACY_MODEL"
MODEL = "en_core_web_md-3.8.0"
# The model's makers do not publish it on PyPI; conda-forge packages it.
PACKAGE = f"noarch/spacy-model-{MODEL}-pyhd8ed1ab_0.conda"
SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_INSIDE_PACKAGE = Path("site-packages", "en_core_web_md", MODEL)
_TIMEOUT_SECONDS = 600

_loading = threading.Lock()


def load_model(progress: Progress = silent) -> Language:
    """The model that COREFVIZ_SPACY_MODEL names (a package or a folder), or else the pinned one."""
    name = os.environ.get(SETTING) or str(fetch_model(progress))
    with _loading:
        return _load(name)


def fetch_model(progress: Progress = silent, cache: Path | None = None) -> Path:
    """The pinned model's folder. It appears whole or not at all, however many processes ask at once."""
    cache = cache or platformdirs.user_cache_path("corefviz")
    folder = cache / MODEL
    if folder.is_dir():
        return folder
    task = "Downloading spaCy's English model (once, about 30 MB)"
    progress(task, 0.0)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / f"{MODEL}.lock"), tempfile.TemporaryDirectory(dir=cache) as scratch:
            if not folder.is_dir():
                _download(Path(scratch))
                (scratch / _INSIDE_PACKAGE).rename(folder)
    except (OSError, RuntimeError) as error:
        raise CorefvizError(
            f"spaCy's English model could not be downloaded into {cache} ({error}). Connect to the "
            f"internet and try again, or set {SETTING} to the name or folder of a model that you have."
        ) from error
    progress(task, 1.0)
    return folder


def _download(destination: Path) -> None:
    url = Channel("conda-forge").base_url + PACKAGE
    digest, _ = asyncio.run(download_and_extract(Client(timeout=_TIMEOUT_SECONDS), url, destination))
    if digest.hex() != SHA256:
        raise CorefvizError(
            f"The download of spaCy's English model has the wrong checksum and was thrown away. Try again, "
            f"or set {SETTING} to the name or folder of a model that you have."
        )


@functools.cache
def _load(name: str) -> Language:
    try:
        model = spacy.load(name, exclude=["senter"])
    except (OSError, ValueError) as error:
        raise CorefvizError(
            f"spaCy cannot load the model {name!r}. If that is a folder in your cache, delete it to have it "
            f"downloaded again; otherwise correct or unset {SETTING}."
        ) from error
    if model.lang != "en" or not {"tagger", "parser", "lemmatizer"} <= set(model.pipe_names):
        raise CorefvizError(f"{SETTING} must name an English model with a tagger, a parser and a lemmatizer.")
    # NumPy multiplies matrices up to three times as fast as the BLIS that thinc brings.
    for _, pipe in model.pipeline:
        if isinstance(pipe, TrainablePipe):
            for layer in pipe.model.walk():
                layer.ops = NumpyOps(use_blis=False)
    gc.freeze()  # or every full collection spends a tenth of a second on the model's objects
    return model
