"""A spaCy DocBin: each chain is a span group, `doc.spans["coref_clusters_N"]` with N from 1."""

from collections.abc import Sequence

from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from corefviz.document import Document
from corefviz.formats.files import Written


def write(documents: Sequence[Document]) -> Written:
    vocab = Vocab()
    docs = (_doc(document, vocab) for document in documents)
    return Written(DocBin(["SENT_START"], store_user_data=True, docs=docs).to_bytes())


def _doc(document: Document, vocab: Vocab) -> Doc:
    """`doc.text` is the story's text, so any gap but one space is a token of its own, as spaCy has it."""
    story = document.story
    sentence_starts = {sentence.start for sentence in story.sentences[1:]}
    words: list[str] = []
    spaces: list[bool] = []
    places = []
    position = 0
    for start, end in (*story.tokens, (len(story.text), len(story.text))):
        if position < start:
            words.append(story.text[position:start])
            spaces.append(False)
        if start < end:
            places.append(len(words))
            words.append(story.text[start:end])
            spaces.append(story.text.startswith(" ", end))
            position = end + spaces[-1]
    starts = {0, *(places[token] for token in sentence_starts)}
    doc = Doc(vocab, words=words, spaces=spaces, sent_starts=[index in starts for index in range(len(words))])
    names = {label.chain: label.name for label in document.labels}
    for number, chain in enumerate(document.chains or (), start=1):
        name = names.get(chain[0], "")
        doc.spans[f"coref_clusters_{number}"] = [
            Span(doc, places[a], places[b - 1] + 1, name) for a, b in chain
        ]
    doc.user_data["corefviz"] = {"name": story.name, **document.provenance}
    return doc
