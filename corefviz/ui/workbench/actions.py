"""What the browser can ask for, as typed values. Spans arrive as token indices."""

from typing import Any, Literal

from msgspec import Struct

from corefviz.story import Mention


class Action(Struct, frozen=True, tag=str.lower):
    pass


class Penalty(Action, frozen=True):
    name: str
    value: float
    released: bool
    """False while the slider is still being dragged."""


class Toggle(Action, frozen=True):
    name: str
    on: bool


class Preset(Action, frozen=True):
    name: Literal["off", "paper", "narrative"]


class Reach(Action, frozen=True):
    window: int
    relaxed: bool


class Mute(Action, frozen=True):
    key: str | None
    """Switches one instance off or on again; None switches every one on."""


class View(Action, frozen=True):
    left: str | None = None
    right: str | None = None
    corrected: bool | None = None
    singletons: bool | None = None


class Turn(Action, frozen=True):
    token: int


class Seek(Action, frozen=True):
    """The nearest mention beyond this page that has the mark, or is in the chain."""

    direction: Literal[-1, 1]
    mark: str = ""
    chain: Mention | None = None


class Explain(Action, frozen=True):
    mention: Mention
    alternative: Mention | None


class Violations(Action, frozen=True):
    constraint: str | None


class Search(Action, frozen=True):
    query: str


class Prove(Action, frozen=True):
    on: bool


class Export(Action, frozen=True):
    pass


class Poll(Action, frozen=True):
    pass


class Edit(Action, frozen=True):
    name: str
    mention: Mention | None = None
    target: Mention | None = None
    mentions: tuple[Mention, ...] = ()
    text: str = ""


AnyAction = (
    Penalty | Toggle | Preset | Reach | Mute | View | Turn | Seek
    | Explain | Violations | Search | Prove | Export | Poll | Edit
)  # fmt: skip


class Event(Struct, frozen=True):
    serial: int
    action: AnyAction


class Inbox(Struct, frozen=True):
    """The browser's queue of events that have not been acknowledged."""

    client: str
    session: str
    events: tuple[Event, ...]


Json = dict[str, Any]
