"""Schemas as values, and in Chambers and Jurafsky's file format, which is also ours.

*****
score=12.5
Events: sow reap
Scores: 6.3 6.2
[ sow-s reap-s ] ( farmer 4.1 man 3.2 )
"""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.plain import decode

SHIPPED = Path(__file__).parents[1] / "models" / "schemas.txt"

_SEPARATOR = "*****"
_ROLE = re.compile(r"\[(?P<slots>[^]]*)\]\s*\((?P<heads>.*)\)")
_CUT_ROLE = re.compile(r"\[(?P<slots>[^]]*)\]\s*\((?P<heads>[^)]*)")
_SLOT = re.compile(r"\S+-[sop]")


@dataclass(frozen=True, slots=True)
class Role:
    slots: tuple[str, ...]
    """A verb and -s for its subject, -o for its object or -p for its recipient: "give_up-s"."""
    heads: tuple[str, ...]
    """The head words that typically fill the role, best first."""
    head_scores: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Schema:
    events: tuple[str, ...]
    event_scores: tuple[float, ...]
    roles: tuple[Role, ...]
    score: float

    @property
    def title(self) -> str:
        return ", ".join(event.replace("_", " ") for event in self.events[:4])


def event_of(slot: str) -> str:
    return slot[:-2]


def to_text(schemas: Iterable[Schema]) -> str:
    lines = []
    for schema in schemas:
        lines += [_SEPARATOR, f"score={schema.score:.3f}", f"Events: {' '.join(schema.events)}"]
        lines.append("Scores: " + " ".join(f"{score:.3f}" for score in schema.event_scores))
        for role in schema.roles:
            heads = "".join(
                f" {h} {score:.3f}" for h, score in zip(role.heads, role.head_scores, strict=True)
            )
            lines.append(f"[ {' '.join(role.slots)} ] ({heads})")
        lines.append("")
    return "\n".join(lines)


def _read_role(line: str) -> Role:
    match = _ROLE.fullmatch(line)
    if not match:
        raise ValueError("expected “score=”, “Events:”, “Scores:” or a role, “[ slots ] ( heads )”")
    slots, heads = match["slots"].split(), match["heads"].split()
    if not slots or not all(map(_SLOT.fullmatch, slots)):
        raise ValueError("a role needs slots, each a verb followed by -s, -o or -p")
    if len(heads) % 2:
        raise ValueError("each head word needs a score after it")
    return Role(tuple(slots), tuple(heads[::2]), tuple(map(float, heads[1::2])))


def _add_line(schema: Schema, line: str) -> Schema:
    if line.startswith("score="):
        return replace(schema, score=float(line.removeprefix("score=")))
    if line.startswith("Events:"):
        return replace(schema, events=tuple(line.split()[1:]))
    if line.startswith("Scores:"):
        return replace(schema, event_scores=tuple(map(float, line.split()[1:])))
    return replace(schema, roles=(*schema.roles, _read_role(line)))


def from_text(text: str, name: str = "The schema file") -> tuple[Schema, ...]:
    schemas: list[Schema] = []
    lines = [line.strip() for line in text.rstrip().splitlines()]
    # Copies of Chambers and Jurafsky's own file stop in the middle of a role's head words.
    if lines and (cut := _CUT_ROLE.fullmatch(lines[-1])):
        warnings.warn(f"{name} ends within a role, on line {len(lines)}.", CorefvizWarning, stacklevel=2)
        heads = cut["heads"].split()[:-1]
        lines[-1] = f"[{cut['slots']}] ({' '.join(heads[: len(heads) // 2 * 2])})"
    for number, line in enumerate(lines, 1):
        try:
            if line == _SEPARATOR:
                schemas.append(Schema((), (), (), 0.0))
            elif line and not schemas:
                raise ValueError(f"a schema begins with a line of “{_SEPARATOR}”")
            elif line:
                schemas[-1] = _add_line(schemas[-1], line)
        except ValueError as error:
            raise CorefvizError(f"{name}, line {number}: {error}.") from error
    if not any(schema.roles for schema in schemas):
        raise CorefvizError(f"{name} holds no schemas.")
    return tuple(schema for schema in schemas if schema.roles)


def load_schemas(path: Path | None = None) -> tuple[Schema, ...]:
    """The schemas in a file, or else the shipped ones, which come from folktales."""
    if path is None:
        return _shipped()
    try:
        return from_text(decode(path.read_bytes()), path.name)
    except OSError as error:
        raise CorefvizError(f"Cannot read the schemas in {path}: {error.strerror}.") from error


@cache
def _shipped() -> tuple[Schema, ...]:
    return load_schemas(SHIPPED)
