"""Small documents for the tests of formats and edits."""

import re

from corefviz.document import Attribution, ChainLabel, Document, Note
from corefviz.formats.table import FORMATS, read_bytes, write
from corefviz.story import Span, canonical
from corefviz.text.segment import story_with_spans

BOTH_WAYS = [name for name, entry in FORMATS.items() if entry.readable and entry.writable]
WRITABLE = [name for name, entry in FORMATS.items() if entry.writable]


def marked(text, name="story"):
    """A document from text such as "[Ann]1 left. [She]1 ran."; brackets may nest."""
    plain, opened, found = "", [], []
    for piece in re.split(r"(\[|\]\d+)", text):
        if piece == "[":
            opened.append(len(plain))
        elif re.fullmatch(r"\]\d+", piece):
            found.append(((opened.pop(), len(plain)), piece))
        else:
            plain += piece
    story, spans = story_with_spans(plain, [offsets for offsets, _ in found], name)
    chains = {}
    for span, (_, chain) in zip(spans, found, strict=True):
        chains.setdefault(chain, []).append(span)
    return Document(story, canonical(chains.values()))


def words(story, chains):
    return [[story.excerpt(mention) for mention in chain] for chain in chains]


def chains_of(document):
    return words(document.story, document.chains)


def read(text, filename, **companions):
    """The one document in a file. Companions are given by extension."""
    stem = filename.rpartition(".")[0]
    beside = {f"{stem}.{extension}": content.encode() for extension, content in companions.items()}
    (document,) = read_bytes(text.encode(), filename, beside)
    return document


def written(document, format_name):
    return write([document], format_name).data.decode()


def there_and_back(documents, format_name):
    export = write(documents, format_name)
    return read_bytes(export.data, export.filename)


def everything():
    """A document with one of each kind of annotation."""
    document = marked(
        "[Ann]1 met [Tom]2 by [the mill]4.\r\n\r\n“[I]1 know [you]2,” [she]1 said, and [they]3 left  [it]4.",
        "Mill",
    )
    ann, tom, mill, they = document.chains
    return Document(
        document.story,
        document.chains,
        unconfirmed=(mill[1],),
        labels=(ChainLabel(ann[0], "Ann Lee"), ChainLabel(they[0], members=(ann[0], tom[0]))),
        notes=(Note(mill[1], "or the village", ambiguous=True),),
        speech=(Attribution(Span(ann[1].start - 1, ann[2].start), ann[2], tom[0]),),
        provenance={"scorer": "news", "penalties": {"exact": 1.5}, "objective": 3.25},
    )


def conllu(*rows, fields="eid-etype-head-other"):
    """Each row is "id form head misc"; any other is kept as it is."""

    def line(row):
        if not row[:1].isdigit():
            return row
        number, form, head, misc = row.split(" ")
        return "\t".join([number, form, "_", "_", "_", "_", head, "_", "_", misc])

    return "\n".join(["# newdoc id = tale", f"# global.Entity = {fields}", *map(line, rows), "", ""])


TALE = conllu(
    "# sent_id = 1",
    "# text = Old Ann's door shut.",
    "1 Old 2 Entity=(e5-object-4(e9-person-2-infstat:new",
    "2-3 Ann's _ _",
    "2 Ann 4 Gloss=name",
    "3 's 2 Entity=e9)",
    "4 door 5 Entity=e5)",
    "5 shut 0 SpaceAfter=No",
    "6 . 5 _",
    "",
    "# newpar",
    "1 Hinges 2 Bridge=e5<e2:part|Entity=(e2-object-1)",
    "2 woke 0 _",
    "3 her 2 Entity=(e9-person-1)|Gloss=she",
)


def layer(name, first, *texts):
    rows = (f'<desc id="{n}" len="1" off="999">{text}</desc>\n' for n, text in enumerate(texts, first))
    return f'<rep id="edu.mit.{name}">\n{"".join(rows)}</rep>\n'


STY = "".join(
    [
        "<story>\n",
        layer("parsing.token", 1, "Old", "Ann", "left", ".", "She", "met", "Tom"),
        layer("parsing.sentence", 10, "1~2~3~4", "5~6~7"),
        layer("discourse.rep.refexp", 20, "1~2", "5", "7"),
        layer("discourse.rep.coref", 30, "Ann|the elder|20,21"),
        "</story>",
    ]
)
TOKENS = "paragraph_ID\tsentence_ID\tword\tbyte_onset\tbyte_offset\n" + "".join(
    "\t".join(row.split()) + "\n" for row in ['0 0 " 0 1', "0 0 Old 1 4", "0 0 Ann 5 8", "1 1 She 10 13"]
)
ENTITIES = (
    "COREF\tstart_token\tend_token\tprop\tcat\ttext\n4\t1\t2\tPROP\tPER\tOld Ann\n4\t3\t3\tPRON\tPER\tShe\n"
)
