"""Applies the browser's events to the session, each once and in order."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import msgspec

from corefviz.annotation.draft import Edited
from corefviz.annotation.store import ConflictError
from corefviz.constraints.catalogue import Reach
from corefviz.document import Attribution
from corefviz.errors import CorefvizError
from corefviz.live.jobs import Job
from corefviz.live.session import Message, Session
from corefviz.live.settings import Model
from corefviz.live.solving import Solved
from corefviz.ui.notices import sentence
from corefviz.ui.workbench import actions, editing
from corefviz.ui.workbench.actions import Json


@dataclass
class Bench:
    """What the workbench remembers between runs, beside the session."""

    session: Session
    mode: str = "compare"
    acknowledged: dict[str, int] = field(default_factory=dict)
    shown: Solved | None = None
    speech: list[Attribution] = field(default_factory=list)
    before_move: Solved | None = None
    """The ILP as it was before the slider that is being moved, or was last moved."""
    edited: Edited | None = None
    """The last edit, until the suggestions that followed it are known."""
    explained: tuple[object, Json] | None = None
    scores: dict[str, tuple[object, Json | None]] = field(default_factory=dict)
    proving: object = None
    """The question that "solve to optimality" was pressed for."""
    gotos: int = 0
    views: int = 0
    fault: Exception | None = None
    """Met outside a run of the page, for the next run to show."""
    sent: tuple[object, Json] | None = None
    """The last view, and the state of the work that it was built from."""
    watched: Job[Any] | None = None
    """The job whose progress that view shows."""


@dataclass
class Requests:
    """What the events of one run ask of its view."""

    only_polls: bool = False
    explain: bool = False
    export: bool = False
    prove: bool = False
    seek: actions.Seek | None = None


def receive(bench: Bench, raw: object) -> Requests:
    requests, session = Requests(), bench.session
    inbox = msgspec.convert(raw, actions.Inbox | None)
    # After a restart the browser sends its last queue again, and that may have been applied already.
    if inbox is None or inbox.session != session.token:
        return requests
    events = [event for event in inbox.events if event.serial > bench.acknowledged.get(inbox.client, 0)]
    requests.only_polls = {event.action for event in events} == {actions.Poll()}
    stale = False
    for event in events:
        bench.acknowledged[inbox.client] = event.serial
        try:
            if not (stale and isinstance(event.action, actions.Edit)):
                _apply(bench, event.action, requests)
        except CorefvizError as error:
            stale = stale or isinstance(error, ConflictError)
            session.message = Message(sentence(str(error)), error=True)
    return requests


def _apply(bench: Bench, action: actions.AnyAction, requests: Requests) -> None:
    session = bench.session
    attention, model = session.attention, session.model
    match action:
        case actions.Penalty(name, value, released):
            _retune(bench, model.with_penalty(name, value))
            attention.dragging = not released
        case actions.Toggle(name, on):
            _retune(bench, model.with_toggle(name, on))
        case actions.Preset(name):
            _retune(bench, model.with_preset(name))
        case actions.Reach(window, relaxed):
            _retune(bench, replace(model, reach=Reach(window, relaxed)))
        case actions.Mute(key):
            _retune(bench, replace(model, muted=model.muted ^ {key} if key else frozenset()))
        case actions.View():
            session.change(**{k: v for k, v in msgspec.structs.asdict(action).items() if v is not None})
        case actions.Turn(token):
            attention.position = token
        case actions.Seek():
            requests.seek = action
        case actions.Explain(mention, alternative):
            attention.asked, requests.explain = (mention, alternative), True
        case actions.Violations(constraint):
            attention.listing = constraint
        case actions.Search(query):
            attention.query = query
        case actions.Prove(on):
            requests.prove, bench.proving = on, None
        case actions.Export():
            requests.export = True
        case actions.Edit(name="undo" | "redo"):
            bench.before_move, bench.edited, attention.dragging = None, None, False
            session.step(forward=action.name == "redo")
        case actions.Edit():
            query, speech = attention.query, bench.speech
            bench.before_move, attention.dragging = None, False
            bench.edited = session.edit(partial(editing.apply, action, query, speech))


def _retune(bench: Bench, model: Model) -> None:
    model.check()
    attention = bench.session.attention
    if not attention.dragging:
        bench.before_move = bench.shown
    attention.dragging, bench.edited = False, None
    bench.session.change(model=model)
