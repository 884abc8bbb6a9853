"""What a scorer must do."""

from typing import Literal, Protocol, TypeAlias, get_args, runtime_checkable

from corefviz.analysis.records import Analysis, Parse
from corefviz.errors import CorefvizError
from corefviz.links import FeatureWeight, LinkScores
from corefviz.progress import Progress
from corefviz.story import Mention, Story

# "all" is anything referred to; "characters" is LitBank's people and places.
Scope: TypeAlias = Literal["all", "characters"]


def check_scope(mentions: str) -> None:
    if mentions not in get_args(Scope):
        raise CorefvizError(f"`mentions` must be one of {', '.join(get_args(Scope))}, not {mentions!r}.")


class Scorer(Protocol):
    @property
    def name(self) -> str: ...

    def detect(self, story: Story, parse: Parse, scope: Scope) -> tuple[Mention, ...]:
        """The story's mentions, in mention order."""

    def score(self, analysis: Analysis, scope: Scope) -> LinkScores:
        """Pointers for exactly `analysis.mentions`, whoever found them."""

    def reasons(
        self, analysis: Analysis, scope: Scope, anaphor: int, antecedent: int
    ) -> tuple[FeatureWeight, ...]:
        """What weighed most for one pointer, largest first; empty if the scorer cannot say."""


@runtime_checkable
class Encoder(Protocol):
    """A scorer with one slow step, whose result it remembers, may offer that step apart, with progress."""

    def encode(self, story: Story, parse: Parse, progress: Progress) -> object: ...

    def parse(self, story: Story, progress: Progress) -> Parse:
        """Parses the story and encodes it at the same time."""
