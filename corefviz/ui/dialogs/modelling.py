"""Choosing the scorer, the mentions that it scores, and how its chains are scored."""

import hashlib
from dataclasses import replace
from pathlib import PurePath
from typing import get_args

import streamlit as st

from corefviz.formats.archives import zipped
from corefviz.limits import MAX_FILE_MB
from corefviz.live.session import Session
from corefviz.live.settings import Model, ScoresFile, SingletonPolicy
from corefviz.scorers.catalogue import SCORERS
from corefviz.scorers.protocol import Scope
from corefviz.ui.dialogs.switch import finish_dialog
from corefviz.ui.notices import plain, progress_bar

_FILE = "another model"
_SCOPES = {"all": "Anything referred to", "characters": "People and places only"}
_POLICIES = {"auto": "As the gold has them", "keep": "Count them", "drop": "Leave them out"}


def draw(session: Session) -> None:
    model, settings = session.model, session.settings
    names = [*SCORERS, _FILE]
    captions = [*SCORERS.values(), "Its scores or its chains for this story, from a file."]
    scorer = st.radio("Scorer", names, names.index(_FILE if model.file else model.scorer), captions=captions)
    file = _file(session) if scorer == _FILE else None
    left, right = st.columns(2)
    scopes, policies = get_args(Scope), get_args(SingletonPolicy)
    scope = left.selectbox("Mentions to find", scopes, scopes.index(model.scope), _SCOPES.__getitem__)
    policy = right.selectbox(
        "Singletons in scores",
        policies,
        policies.index(settings.scored_singletons),
        _POLICIES.__getitem__,
        help="By default they count, unless the mentions are predicted and the gold marks no singletons.",
    )
    given = st.toggle(
        "Use the mentions that the file gave or that you edited",
        model.given,
        help="Switch this off to see, on Compare, the mentions that the scorer finds by itself.",
    )
    if st.button("Apply", type="primary", disabled=scorer == _FILE and file is None):
        chosen = replace(model, scorer=model.scorer if file else scorer, file=file, scope=scope, given=given)
        _check(session, chosen)
        session.change(model=chosen, scored_singletons=policy)
        finish_dialog()


def _file(session: Session) -> ScoresFile | None:
    present = session.model.file
    left, right = st.columns(2)  # so that a refusal below is in view on a small screen
    uploads = left.file_uploader(
        "Scores as JSON, or chains in any format",
        accept_multiple_files=True,
        help="For BookNLP, choose the .entities with its .tokens; for brat, the .ann with its .txt.",
        max_upload_size=MAX_FILE_MB,
    )
    confidence = right.slider(
        "Confidence in each link of plain chains", 0.51, 1.0, present.confidence if present else 0.8
    )
    if not uploads:
        if present:
            st.caption(plain(f"In use: {present.name}"))
        return present and replace(present, confidence=confidence)
    name, data = uploads[0].name, uploads[0].getvalue()
    if len(uploads) > 1:
        name, data = f"{PurePath(name).stem}.zip", zipped({each.name: each.getvalue() for each in uploads})
    digest = hashlib.sha256(data).hexdigest()[:16]
    session.shelf.save(digest, data)
    return ScoresFile(name, digest, confidence)


def _check(session: Session, model: Model) -> None:
    """A file that does not fit the story is refused here, where another can be chosen."""
    if model.file:
        preparation = session.preparation(model, corrected=False)
        with progress_bar() as progress:
            preparation.run(progress)
