"""The spaCy pipeline component "corefviz", which fills `doc.spans["coref_clusters_N"]`."""

from bisect import bisect_left

from spacy.language import Language
from spacy.tokens import Doc

from corefviz.scorers.protocol import Scope, check_scope

PREFIX = "coref_clusters_"


class Resolver:
    def __init__(self, scorer: str, profile: str, mentions: Scope, singletons: bool) -> None:
        # spaCy imports this module whenever it loads any pipeline, so the rest is imported on use.
        from corefviz.profiles import load_profile
        from corefviz.scorers.catalogue import load_scorer

        check_scope(mentions)
        self._scorer = load_scorer(scorer)
        self._profile = load_profile(profile, self._scorer.name)
        self._scope = mentions
        self._singletons = singletons

    def __call__(self, doc: Doc) -> Doc:
        """Keeps the document's tokens, and its sentences if it has any."""
        from corefviz.pipeline import prepare
        from corefviz.story import without_singletons
        from corefviz.text.segment import story_from_offsets

        for key in [key for key in doc.spans if key.startswith(PREFIX)]:
            del doc.spans[key]
        words = [token for token in doc if token.text.strip()]
        if not words:
            return doc
        offsets = [(token.idx, token.idx + len(token)) for token in words]
        starts = None
        if doc.has_annotation("SENT_START"):
            starts = [bisect_left(words, sentence.start, key=lambda token: token.i) for sentence in doc.sents]
        story = story_from_offsets(doc.text, offsets, "the document", starts)
        prepared = prepare(story, self._scorer, scope=self._scope, reach=self._profile.reach)
        chains = prepared.resolve(self._profile).chains
        for number, chain in enumerate(chains if self._singletons else without_singletons(chains), 1):
            doc.spans[f"{PREFIX}{number}"] = [
                doc[words[start].i : words[end - 1].i + 1] for start, end in chain
            ]
        return doc


@Language.factory(
    "corefviz",
    assigns=["doc.spans"],
    default_config={"scorer": "neural", "profile": "narrative", "mentions": "all", "singletons": False},
)
def make_resolver(
    nlp: Language, name: str, scorer: str, profile: str, mentions: Scope, singletons: bool
) -> Resolver:
    return Resolver(scorer, profile, mentions, singletons)
