"""What the user has chosen. It is small enough to live in the page's address, and so survives a reload."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, TypeAlias

import msgspec

from corefviz.constraints.catalogue import CONSTRAINTS, Reach
from corefviz.errors import CorefvizError
from corefviz.profiles import DEFAULT_PROFILE, PROFILES, Profile, load_profile
from corefviz.scorers.catalogue import DEFAULT_SCORER, SCORERS
from corefviz.scorers.protocol import Scope

SingletonPolicy: TypeAlias = Literal["auto", "keep", "drop"]

_load_preset = cache(load_profile)


@dataclass(frozen=True, slots=True)
class ScoresFile:
    """Another model's output, kept in the library beside its story."""

    name: str
    digest: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Model:
    """Everything that decides the ILP's chains, but for the story and its corrections."""

    scorer: str = DEFAULT_SCORER
    file: ScoresFile | None = None
    """Stands in for `scorer`."""
    scope: Scope = "all"
    given: bool = True
    """Use the mentions that the file supplied or the user edited, not the scorer's alone."""
    preset: str = DEFAULT_PROFILE
    penalties: dict[str, float] = field(default_factory=dict)
    """Those that differ from the preset's, which follow the scorer."""
    off: frozenset[str] = frozenset()
    """A constraint that is switched off keeps its penalty, for when it is switched on again."""
    reach: Reach = field(default_factory=Reach)
    muted: frozenset[str] = frozenset()

    @property
    def scorer_name(self) -> str:
        return self.file.name if self.file else self.scorer

    @property
    def sliders(self) -> dict[str, float]:
        return dict.fromkeys(CONSTRAINTS, 0.0) | self._preset.penalties | self.penalties

    @property
    def profile(self) -> Profile:
        penalties = {name: value for name, value in self.sliders.items() if value and name not in self.off}
        return Profile(penalties, self.reach, self.muted)

    @property
    def is_preset(self) -> bool:
        return self.profile == self.with_preset(self.preset).profile

    @property
    def _preset(self) -> Profile:
        return _load_preset(self.preset, "" if self.file else self.scorer)

    def check(self) -> None:
        """Refuses unknown constraints and impossible numbers."""
        Profile(self.sliders, self.reach)

    def with_preset(self, preset: str) -> "Model":
        return replace(self, preset=preset, penalties={}, off=frozenset(), reach=Reach(), muted=frozenset())

    def with_penalty(self, name: str, value: float) -> "Model":
        return replace(self, penalties=self.penalties | {name: value}, off=self.off - {name})

    def with_toggle(self, name: str, on: bool) -> "Model":
        if not on:
            return replace(self, off=self.off | {name})
        if self.sliders[name]:
            return replace(self, off=self.off - {name})
        return self.with_penalty(name, CONSTRAINTS[name].penalty)

    def with_profile(self, profile: Profile) -> "Model":
        plain = self.with_preset(self.preset)
        wanted = dict.fromkeys(CONSTRAINTS, 0.0) | profile.penalties
        penalties = {name: wanted[name] for name, value in plain.sliders.items() if wanted[name] != value}
        return replace(plain, penalties=penalties, reach=profile.reach, muted=profile.muted)

    def for_another_text(self) -> "Model":
        """Without what names this text's spans."""
        return replace(self, file=None, muted=frozenset())


@dataclass(frozen=True, slots=True)
class Settings:
    model: Model = field(default_factory=Model)
    kept: Model | None = None
    """Setting A."""
    left: str = "baseline"
    right: str = "ilp"
    corrected: bool = False
    """The corrections bind on Compare too."""
    singletons: bool = True
    """They are drawn."""
    scored_singletons: SingletonPolicy = "auto"

    @property
    def counts_singletons(self) -> bool | None:
        """None leaves it to the gold."""
        return {"auto": None, "keep": True, "drop": False}[self.scored_singletons]


def encode(settings: Settings) -> str:
    """Only what differs from the defaults, as JSON; empty if nothing does."""
    changed = _differences(*(msgspec.to_builtins(s, order="deterministic") for s in (settings, Settings())))
    return msgspec.json.encode(changed).decode() if changed else ""


def _differences(values: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _differences(value, defaults[key]) if isinstance(defaults.get(key), dict) else value
        for key, value in values.items()
        if value != defaults.get(key)
    }


def decode(text: str) -> Settings:
    try:
        settings = msgspec.json.decode(text or "{}", type=Settings)
    except msgspec.DecodeError as error:
        raise CorefvizError(f"The settings in this address cannot be read: {error}.") from error
    for model in filter(None, (settings.model, settings.kept)):
        # Both may name a file elsewhere, which an address must not be able to do.
        if model.scorer not in SCORERS or model.preset not in PROFILES:
            raise CorefvizError("The settings in this address name an unknown scorer or preset.")
        model.check()
    return settings
