"""Writes CorefUD. An imported file keeps its trees, comments, entity ids and mention attributes."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

import msgspec

from corefviz.document import Document, Source
from corefviz.formats.brackets import Bracket, brackets_by_token
from corefviz.formats.corefud import rows as conllu
from corefviz.formats.corefud.rows import FORM, HEAD, ID, MISC, Row
from corefviz.formats.files import Written, counted, encode_lines, safe_names
from corefviz.formats.spans import token_texts
from corefviz.story import Chains, Mention, Story, mentions_of
from corefviz.text.segment import keeping_whole

_REWRITTEN = ("Entity=", "Bridge=", "SplitAnte=", "Split=")
_BRIDGE = re.compile(r"([^<,]+)<([^:,]+)(:[^,]*)?")
_AFTER_THE_HEAD = frozenset(", -- ( and or of in on at with from for to by who whom whose which that".split())


def write(documents: Sequence[Document]) -> Written:
    names = safe_names(document.story.name for document in documents)
    sources = [_lines(document, name) for document, name in zip(documents, names, strict=True)]
    declared = {conllu.declared_fields(lines) for lines in sources}
    fields = declared.pop() if len(declared) == 1 else ()  # one file has one declaration
    losses = (
        []
        if fields or declared <= {conllu.STANDARD_FIELDS, ()}
        else ["different `Entity` fields in one file"]
    )
    if conllu.id_field(fields) not in fields:
        fields = conllu.STANDARD_FIELDS
    ids = _Ids(fields)
    lines: list[str] = []
    for document, name, source in zip(documents, names, sources, strict=True):
        annotated = _Annotated(document, source, fields, ids)
        lines += annotated.lines(name)
        losses += annotated.losses
    return Written(encode_lines(lines), losses)


def _lines(document: Document, name: str) -> Sequence[str]:
    source = document.source
    kept = source.lines if source and source.format == "corefud" else ()
    if sum(line.partition("\t")[0].isdigit() for line in kept) == len(document.story.tokens):
        return kept
    # Readers of CorefUD take no mention across sentences.
    return list(_blank_lines(keeping_whole(document.story, mentions_of(document.chains or ())), name))


def _blank_lines(story: Story, name: str) -> Iterator[str]:
    words, paragraphs = token_texts(story), {paragraph.start for paragraph in story.paragraphs}
    gaps = (story.text[a[1] : b[0]] for a, b in zip(story.tokens, story.tokens[1:], strict=False))
    spaces = [" " if any(map(str.isspace, gap)) else "" for gap in gaps] + [" "]
    yield f"# newdoc id = {' '.join(story.name.split()) or name}"
    for number, (start, end) in enumerate(story.sentences, start=1):
        if start in paragraphs:
            yield "# newpar"
        yield f"# sent_id = {name}-{number}"
        yield "# text = " + "".join(words[token] + spaces[token] for token in range(start, end)).rstrip()
        for token in range(start, end):
            misc = "_" if spaces[token] else "SpaceAfter=No"
            yield f"{token - start + 1}\t{words[token]}\t_\t_\t_\t_\t_\t_\t_\t{misc}"
        yield ""


class _Ids:
    """Hands out entity ids that are unique in the file, or with GUM's fields in the document."""

    def __init__(self, fields: tuple[str, ...]) -> None:
        self._local = conllu.id_field(fields) == "GRP"
        self._taken: set[str] = set()
        self._numbers = count(1)

    def assign(self, wishes: Sequence[str]) -> list[str]:
        if self._local:
            self._taken, self._numbers = set(), count(1)
        granted = [self._take(wish) for wish in wishes]
        fresh = filter(None, (self._take(f"{'' if self._local else 'e'}{n}") for n in self._numbers))
        return [wish or next(fresh) for wish in granted]

    def _take(self, wish: str) -> str:
        if wish in self._taken or not re.fullmatch(r"[\w.]+", wish):
            return ""
        self._taken.add(wish)
        return wish


class _Annotated:
    """One document's lines, with its present chains in place of any that they marked."""

    def __init__(self, document: Document, lines: Sequence[str], fields: tuple[str, ...], ids: _Ids) -> None:
        self.document, self.fields = document, fields
        self.rows = list(conllu.parse(enumerate(lines, start=1)))
        self.words = [row for row in self.rows if isinstance(row, Row) and row.is_word]
        old = conllu.entities(self.rows, conllu.declared_fields(lines))
        self.attributes = {
            mark.mention: values for mark, values in zip(old.marks, old.attributes, strict=True)
        }
        self.old_ids = {mark.mention: str(mark.chain) for mark in old.marks}
        self.losses = ["the imported file's empty and discontinuous mentions as they were"] * bool(old.doubts)

        self.chains = self._within_sentences(document.chains or ())
        self.ids = ids.assign([next(filter(None, map(self.old_ids.get, c)), "") for c in self.chains])
        self.id_of = {m: eid for chain, eid in zip(self.chains, self.ids, strict=True) for m in chain}
        self.renamed = {old: self.id_of[m] for m, old in reversed(self.old_ids.items()) if m in self.id_of}
        self.types = [
            next(filter(None, (self.attributes.get(m, {}).get("etype") for m in chain)), "")
            for chain in self.chains
        ]
        self.cells, lost = brackets_by_token(document.story, self.chains)
        self.losses += lost
        self.groups = self._groups()

    def _within_sentences(self, chains: Chains) -> Chains:
        def fits(mention: Mention) -> bool:
            first, last = self.words[mention.start], self.words[mention.end - 1]
            return int(last.columns[ID]) - int(first.columns[ID]) == last.token - first.token

        kept = tuple(filter(None, (tuple(filter(fits, chain)) for chain in chains)))
        if lost := sum(map(len, chains)) - sum(map(len, kept)):
            self.losses.append(f"{counted(lost, 'mention')} across the imported file's sentences")
        return kept

    def _groups(self) -> dict[int, list[str]]:
        """`SplitAnte` links by token. The format asks for two members at least."""
        links: dict[int, list[str]] = {}
        small = 0
        for label in self.document.labels:
            members = [self.id_of[member] for member in label.members if member in self.id_of]
            if len(members) > 1 and label.chain in self.id_of:
                links.setdefault(label.chain.start, []).extend(
                    f"{m}<{self.id_of[label.chain]}" for m in members
                )
            else:
                small += bool(label.members)
        self.losses += [f"{counted(small, 'group')} of only one member"] * bool(small)
        return links

    def lines(self, name: str) -> Iterator[str]:
        comments = [row for row in self.rows if isinstance(row, str)]
        yield next(filter(conllu.NEW_DOCUMENT.match, comments), f"# newdoc id = {name}")
        yield f"# global.Entity = {'-'.join(self.fields)}"
        if self.document.provenance:
            yield conllu.PROVENANCE + msgspec.json.encode(self.document.provenance).decode()
        for row in self.rows:
            if isinstance(row, Row):
                yield "\t".join([*row.columns[:MISC], self._misc(row)])
            elif not (conllu.NEW_DOCUMENT.match(row) or conllu.FIELDS.match(row)):
                yield row
        if self.rows[-1] != "":
            yield ""

    def _misc(self, row: Row) -> str:
        items = [item for item in row.misc if not item.startswith(_REWRITTEN)]
        if not row.is_word or row.token not in self.cells:
            return "|".join(items) or "_"
        brackets = self.cells[row.token]
        if all(bracket.closes for bracket in brackets):  # the format's order: here (e2)e1), but e1)(e3(e2)
            brackets = sorted(brackets, key=lambda bracket: not bracket.opens)
        opening = {self.ids[bracket.chain] for bracket in brackets if bracket.opens}
        bridges = [
            f"{self.renamed[antecedent]}<{self.renamed[anaphor]}{relation}"
            for antecedent, anaphor, relation in _BRIDGE.findall(row.item("Bridge"))
            if self.renamed.get(anaphor) in opening
            and self.renamed.get(antecedent) not in (None, self.renamed[anaphor])
        ]
        new = {
            "Bridge": ",".join(bridges),
            "Entity": "".join(map(self._chunk, brackets)),
            "SplitAnte": ",".join(self.groups.get(row.token, ())),
        }
        for key, value in new.items():
            if value:  # in alphabetical order, without moving the other items
                place = next((i for i, item in enumerate(items) if item.lower() > key.lower()), len(items))
                items.insert(place, f"{key}={value}")
        return "|".join(items)

    def _chunk(self, bracket: Bracket) -> str:
        mention, eid = bracket.mention, self.ids[bracket.chain]
        if not bracket.opens:
            return f"{eid})"
        values = {**self.attributes.get(mention, {}), conllu.id_field(self.fields): eid}
        values["etype"] = self.types[bracket.chain]
        if values.get("head", "") not in map(str, range(1, mention.end - mention.start + 1)):
            values["head"] = str(self._head(mention) - mention.start + 1)
        return (
            f"({'-'.join(values.get(field, '') for field in self.fields).rstrip('-')}{')' * bracket.closes}"
        )

    def _head(self, mention: Mention) -> int:
        """The word that hangs outside the mention; without a tree, the last before any postmodifier."""
        rows = self.words[mention.start : mention.end]
        inside = {row.columns[ID] for row in rows} | {"_"}
        if outer := next((row for row in rows if row.columns[HEAD] not in inside), None):
            return outer.token
        words = self.document.story.words
        later = range(mention.start + 1, mention.end)
        end = next((token for token in later if words[token] in _AFTER_THE_HEAD), mention.end)
        return next((t for t in reversed(range(mention.start, end)) if words[t][0].isalnum()), mention.start)


def respell(source: Source, words: dict[int, str]) -> Source:
    """The same lines with new forms for some words, in their sentences' `text` and multiword lines too."""
    lines = list(source.lines)
    # The lines that repeat the coming word, each with how far along it the earlier words reach.
    echoes: dict[int, int] = {}
    multiword, last = -1, ""
    for index, row in enumerate(conllu.parse(enumerate(source.lines))):
        if isinstance(row, str):
            echoes = {index: len("# text =")} if row.startswith("# text =") else echoes if row else {}
        elif "-" in row.columns[ID]:
            multiword, last = index, row.columns[ID].partition("-")[2]
            echoes[index] = len(row.columns[ID])
        elif row.is_word:
            old = row.columns[FORM]
            new = row.columns[FORM] = words.get(row.token, old)
            lines[index] = "\t".join(row.columns)
            for echo, reached in echoes.items():
                if (start := lines[echo].find(old, reached)) >= 0:
                    lines[echo] = lines[echo][:start] + new + lines[echo][start + len(old) :]
                    echoes[echo] = start + len(new)
            if row.columns[ID] == last:
                echoes.pop(multiword, None)
    return Source(source.format, tuple(lines))
