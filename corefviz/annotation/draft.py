"""An annotation opened for one edit. The rules that every edit must keep are kept here, once."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from itertools import count

from corefviz.annotation.binding import bound, by_first_mention, reordered
from corefviz.annotation.state import Annotation
from corefviz.document import Attribution, ChainLabel, Note
from corefviz.errors import CorefvizError
from corefviz.formats.files import counted, quoted
from corefviz.story import Chains, Mention, Span, chains_from_labels, in_order, mention_order


@dataclass(frozen=True, slots=True)
class Edited:
    annotation: Annotation
    chains: Chains
    """The chains with this edit alone, before any suggestion has followed it."""
    message: str
    """What was done. Like `overrode`, it quotes the story, so show it as plain text."""
    overrode: str = ""
    """The earlier edits that gave way, if any."""


class Draft:
    """The chains on screen, held to the annotation and numbered, and which mentions are confirmed."""

    def __init__(self, annotation: Annotation, chains: Chains) -> None:
        self.base = annotation
        self.story = annotation.story
        self.added, self.deleted = set(annotation.added), set(annotation.deleted)
        self.rejected = set(annotation.rejected)
        self.notes = {note.mention: note for note in annotation.notes}
        self.speech = {attribution.quotation: attribution for attribution in annotation.speech}
        self.overrode: list[str] = []

        self._chains = bound(annotation, chains)
        self._first_numbers = {m: number for number, chain in enumerate(self._chains) for m in chain}
        self._numbers = count(len(self._chains))
        self.chain_of = self._first_numbers.copy()
        self.confirmed = set(annotation.confirmed_mentions)

        self.names = {self.chain_of[label.chain]: label.name for label in annotation.labels}
        self.groups = {
            self.chain_of[x.chain]: {self.chain_of[m] for m in x.members} for x in annotation.labels
        }

    def new_chain(self) -> int:
        return next(self._numbers)

    def chain(self, mention: Mention) -> int:
        if mention not in self.chain_of:
            raise CorefvizError("that mention is no longer in the story")
        return self.chain_of[mention]

    def members(self, chain: int) -> tuple[Mention, ...]:
        return in_order(mention for mention, number in self.chain_of.items() if number == chain)

    def staying(self, leaving: Collection[Mention]) -> dict[int, list[Mention]]:
        """What remains of each chain that some mentions leave."""
        rests: dict[int, list[Mention]] = {self.chain_of[mention]: [] for mention in leaving}
        for mention, chain in self.chain_of.items():
            if chain in rests and mention not in leaving:
                rests[chain].append(mention)
        return rests

    def anchor(self, mentions: Iterable[Mention]) -> Mention | None:
        """The mention that best stands for some: the first confirmed one, or else the first."""
        return min(mentions, key=lambda m: (m not in self.confirmed, mention_order(m)), default=None)

    def words(self, *spans: Span) -> str:
        return quoted(self.story.excerpt(spans[0])) if len(spans) == 1 else counted(len(spans), "mention")

    def title(self, chain: int) -> str:
        name = self.names.get(chain)
        return quoted(name) if name else self.words(self.anchor(self.members(chain)) or Span(0, 1))

    def pin(self, *mentions: Mention | None) -> None:
        """Makes them mentions if they are not, and keeps them so under any other scorer."""
        for mention in filter(None, mentions):
            if mention in self.deleted:
                self.deleted.remove(mention)
                self.overrode.append(f"the deletion of {self.words(mention)}")
            self.added.add(mention)
            self.chain_of.setdefault(mention, self.new_chain())

    def hold(self, mention: Mention) -> int:
        """Its chain, made to last: the mention is confirmed, unless another in the chain already is."""
        chain = self.chain(mention)
        if self.confirmed.isdisjoint(self.members(chain)):
            self.confirmed.add(mention)
        return chain

    def put(self, mentions: Iterable[Mention], chain: int) -> None:
        """Confirms the mentions in a chain."""
        moving = set(mentions)
        self.leave({mention for mention in moving if self.chain_of[mention] != chain})
        self.confirmed |= moving
        self.chain_of.update(dict.fromkeys(moving, chain))

    def leave(self, leaving: set[Mention]) -> None:
        """Unconfirms mentions about to leave their chains, and hands on what was said of those chains."""
        heirs = {chain: self.anchor(rest) for chain, rest in self.staying(leaving).items()}
        parted = in_order(m for m in leaving & self.confirmed if heirs[self.chain_of[m]] in self.confirmed)
        if parted:
            self.overrode.append(f"the confirmed chain of {self.words(*parted)}")

        def heir(mention: Mention) -> Mention:
            found = heirs[self.chain_of[mention]] if mention in leaving else None
            return found if found in self.confirmed else mention

        self.rejected = {(mention, heir(other)) for mention, other in self.rejected}
        self.confirmed -= leaving

    def join(self, chain: int, into: int) -> None:
        self.chain_of.update(dict.fromkeys(self.members(chain), into))
        self.hand_over(chain, into)

    def hand_over(self, chain: int, into: int) -> None:
        """Passes a chain's name, members and memberships to another."""
        name = self.names.pop(chain, "")
        if name and self.names.get(into) not in (None, "", name):
            self.overrode.append(f"the name {quoted(name)}")
        self.names[into] = self.names.get(into) or name
        self.groups[into] = self.groups.get(into, set()) | self.groups.pop(chain, set())
        self.groups = {
            group: {into if member == chain else member for member in members} - {group}
            for group, members in self.groups.items()
        }

    def reject(self, mention: Mention, other: Mention) -> None:
        self.pin(mention, other)
        self.rejected.add((mention, other))

    def forget(self, mentions: Iterable[Mention]) -> None:
        """Takes mentions out. A quotation that one of them spoke or heard passes to another of its chain."""
        gone = set(mentions)
        said = len(self.overrode)
        self.leave(gone)
        del self.overrode[said:]  # to delete a mention is to want it out of its chain

        def heir(mention: Mention | None) -> Mention | None:
            if mention is None or mention not in gone:
                return mention
            return self.anchor(set(self.members(self.chain_of[mention])) - gone)

        for quotation, old in self.speech.items():
            new = self.speech[quotation] = Attribution(quotation, heir(old.speaker), heir(old.listener))
            self.pin(new.speaker, new.listener)
            if (old.speaker and not new.speaker) or (old.listener and not new.listener):
                self.overrode.append(f"who says or hears {self.words(quotation)}")
        self.rejected = {pair for pair in self.rejected if gone.isdisjoint(pair)}
        self.added -= gone
        for mention in in_order(gone):
            del self.chain_of[mention]
            if self.notes.pop(mention, None):
                self.overrode.append(f"the note on {self.words(mention)}")

    def respan(self, moved: Callable[[Span], Span]) -> None:
        """Gives everything its new span. No two mentions may get the same one."""
        self.chain_of = {moved(mention): chain for mention, chain in self.chain_of.items()}
        self.confirmed, self.added = set(map(moved, self.confirmed)), set(map(moved, self.added))
        self.deleted = set(map(moved, self.deleted)).difference(self.chain_of)
        self.rejected = {(moved(mention), moved(other)) for mention, other in self.rejected}
        self.notes = {moved(m): Note(moved(m), note.text, note.ambiguous) for m, note in self.notes.items()}
        self.speech = {
            moved(span): Attribution(
                moved(span), x.speaker and moved(x.speaker), x.listener and moved(x.listener)
            )
            for span, x in self.speech.items()
        }

    def finish(self, message: str = "") -> Edited:
        self._drop_contradicted_rejections()
        chains, confirmed = self._partitions()
        # What a note, rejection or attribution speaks of must outlast its confirmation.
        added = self._spoken_of().union(self.added) - self.confirmed
        annotation = replace(
            self.base,
            story=self.story,
            added=reordered(self.base.added, added),
            deleted=in_order(self.deleted),
            confirmed=confirmed,
            rejected=tuple(sorted(self.rejected, key=lambda pair: tuple(map(mention_order, pair)))),
            labels=self._labels({self.chain_of[chain[0]]: chain[0] for chain in confirmed}),
            notes=tuple(self.notes[mention] for mention in in_order(self.notes)),
            speech=tuple(self.speech[quotation] for quotation in in_order(self.speech)),
        )
        listed = self.overrode[:3] + [f"{len(self.overrode) - 3:,} more"] * (len(self.overrode) > 3)
        overrode = f"This overrides {'; '.join(listed)}." if listed else ""
        return Edited(annotation, chains, message, overrode)

    def _partitions(self) -> tuple[Chains, Chains]:
        """All chains, and their confirmed parts. Only those that the edit touched are put together again."""
        touched = {number for _, number in self._first_numbers.items() ^ self.chain_of.items()}
        touched.update(self.chain_of.get(m, -1) for m in self.confirmed ^ self.base.confirmed_mentions)
        inside = {mention: number for mention, number in self.chain_of.items() if number in touched}
        changed = chains_from_labels(inside, inside.values())
        chains = [chain for number, chain in enumerate(self._chains) if number not in touched]
        confirmed = [chain for chain in self.base.confirmed if self._first_numbers[chain[0]] not in touched]
        confirmed += filter(None, (tuple(filter(self.confirmed.__contains__, chain)) for chain in changed))
        return by_first_mention([*chains, *changed]), by_first_mention(confirmed)

    def _spoken_of(self) -> set[Mention]:
        roles = (mention for x in self.speech.values() for mention in (x.speaker, x.listener) if mention)
        return set(self.notes).union(roles, *self.rejected)

    def _drop_contradicted_rejections(self) -> None:
        for mention, other in sorted(self.rejected):
            if self.chain_of[mention] == self.chain_of[other]:
                self.rejected.remove((mention, other))
                self.overrode.append(f"that {self.words(mention)} is not {self.words(other)}")

    def _labels(self, firsts: dict[int, Mention]) -> tuple[ChainLabel, ...]:
        """A chain lasts only while it has a confirmed mention, and so does what was said of it."""
        labels = []
        for chain in sorted(self.names.keys() | self.groups.keys()):
            name, members = self.names.get(chain, ""), self.groups.get(chain, set())
            kept = in_order(firsts[member] for member in members if member in firsts)
            if chain in firsts and (name or kept):
                labels.append(ChainLabel(firsts[chain], name, kept))
            if chain not in firsts and (name or members):
                self.overrode.append(f"the name {quoted(name)}" if name else "a group")
            elif len(kept) < len(members):
                self.overrode.append(f"a member of the group {self.title(chain)}")
        return tuple(sorted(labels, key=lambda label: mention_order(label.chain)))
