"""Profiles: a penalty for each constraint, and their TOML files."""

import difflib
import math
import tomllib
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec
import tomli_w

from corefviz.constraints.catalogue import CONSTRAINTS, Reach
from corefviz.errors import CorefvizError
from corefviz.formats.files import located
from corefviz.formats.plain import decode

PROFILES = ("off", "paper", "narrative")
DEFAULT_PROFILE = "narrative"
TUNED = Path(__file__).parent / "models" / "narrative"
MAX_PENALTY = 1000.0
MAX_WINDOW = 1000


@dataclass(frozen=True, slots=True)
class Profile:
    penalties: dict[str, float]
    """By constraint; one that is missing is off."""
    reach: Reach = field(default_factory=Reach)
    muted: frozenset[str] = frozenset()
    """Keys of instances that cost nothing."""

    def __post_init__(self) -> None:
        for name, penalty in self.penalties.items():
            if name not in CONSTRAINTS:
                close = difflib.get_close_matches(name, CONSTRAINTS, n=1)
                hint = f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(CONSTRAINTS)}."
                raise CorefvizError(f"There is no constraint {name!r}. {hint}")
            if not (math.isfinite(penalty) and 0 <= penalty <= MAX_PENALTY):
                raise CorefvizError(
                    f"The penalty of {name!r} must be from 0 to {MAX_PENALTY:g}, not {penalty}."
                )
        if not 1 <= self.reach.window <= MAX_WINDOW:
            raise CorefvizError(
                f"The window must be from 1 to {MAX_WINDOW} mentions, not {self.reach.window}."
            )


class _File(msgspec.Struct, forbid_unknown_fields=True):
    penalties: dict[str, float]
    window: int = Reach().window
    relaxed_protop: bool = Reach().relaxed_protop
    muted: frozenset[str] = frozenset()


def load_profile(name_or_path: str | Path, scorer: str) -> Profile:
    """One of `PROFILES`, or a TOML file. `narrative` depends on the scorer that it was tuned for."""
    if name_or_path == "off":
        return Profile({})
    if name_or_path == "paper":
        return Profile({name: c.penalty for name, c in CONSTRAINTS.items() if c.in_paper})
    if name_or_path == "narrative":
        tuned = {path.stem: path for path in TUNED.glob("*.toml")}
        if scorer not in tuned:
            return Profile({name: constraint.penalty for name, constraint in CONSTRAINTS.items()})
        name_or_path = tuned[scorer]
    try:
        data = Path(name_or_path).read_bytes()
    except OSError as error:
        raise CorefvizError(
            f"A profile is one of {', '.join(PROFILES)}, or a TOML file; {name_or_path} is neither "
            f"({error.strerror})."
        ) from error
    with located(Path(name_or_path).name):
        return from_toml(decode(data))


def from_toml(text: str) -> Profile:
    try:
        file = msgspec.convert(tomllib.loads(text), _File)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise CorefvizError(f"This is not a profile: {error}.") from error
    return Profile(file.penalties, Reach(file.window, file.relaxed_protop), file.muted)


def to_toml(profile: Profile) -> str:
    muted = {"muted": sorted(profile.muted)} if profile.muted else {}
    penalties = {name: float(profile.penalties[name]) for name in CONSTRAINTS if name in profile.penalties}
    return tomli_w.dumps(asdict(profile.reach) | muted | {"penalties": penalties})
