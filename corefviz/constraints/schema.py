"""Irwin, Komachi and Matsumoto's schema feature as a constraint: one role of a schema has one filler."""

from collections.abc import Iterator

from corefviz.constraints.reading import Finding, Reading, together
from corefviz.schemas.slots import Filling, fillings, roles_by_slot
from corefviz.schemas.store import event_of, load_schemas

# Further apart than this, two events are seldom one episode.
_SLOTS_BACK = 10
_SENTENCES_BACK = 1
_POSITIONS = {"s": "subject", "o": "object", "p": "recipient"}


def schema(reading: Reading) -> Iterator[Finding]:
    """Joins a mention to the nearest earlier filler of its role that it could stand for."""
    schemas = load_schemas()
    roles = roles_by_slot(schemas)
    filled = fillings(reading.analysis)
    for place, later in enumerate(filled):
        own = set(roles.get(later.slot, ()))
        for earlier in reversed(filled[max(0, place - _SLOTS_BACK) : place]):
            shared = own.intersection(roles.get(earlier.slot, ()))
            if shared and _could_corefer(reading, later, earlier):
                evidence = (
                    f"{_in_words(reading, earlier)}, and {_in_words(reading, later)}, fill one role "
                    f"of the schema “{schemas[min(shared).schema].title}”"
                )
                yield together(later.mention, earlier.mention, evidence, cue=later.verb)
                break


def _could_corefer(reading: Reading, later: Filling, earlier: Filling) -> bool:
    a, b = later.mention, earlier.mention
    x, y = reading.traits[a], reading.traits[b]
    return (
        reading.position[a] > reading.position[b]
        and event_of(later.slot) != event_of(earlier.slot)
        # A story that names its subject afresh has most often changed it.
        and x.form == "pronoun"
        and x.person == 3
        and y.nominative in ("", x.nominative)
        and x.animate in (y.animate, None)
        and x.quotation == y.quotation
        and x.sentence - y.sentence <= _SENTENCES_BACK
        and reading.agree(a, b)
        and not reading.coarguments(a, b)
    )


def _in_words(reading: Reading, filling: Filling) -> str:
    position = _POSITIONS[filling.slot[-1]]
    return f"{reading.quote(filling.mention)}, the {position} of {reading.quote_word(filling.verb)}"
