"""Names: which forms are one person's, over any distance."""

from collections import Counter
from collections.abc import Iterator

from corefviz.analysis.names import Name, name_of
from corefviz.constraints.reading import Finding, Reading, grouped, together, valued
from corefviz.story import Mention

_PET_NAMES = """
elizabeth eliza lizzy lizzie liz beth bess bessie betsy betty
catherine katherine katharine kitty kate katie cathy
margaret meg maggie peggy madge
mary molly polly
ann anne annie nancy
eleanor ellen helen nell nellie nelly
frances fanny
sarah sally
susan sue susie
josephine jo
rebecca becky
dorothy dorothea dolly
william will willie bill billy
robert bob bobby rob
richard dick
thomas tom tommy
james jim jimmy jem
john jack johnny
edward ned ted teddy
henry harry hal
charles charlie charley
joseph joe
samuel sam
benjamin ben
frederick fred freddy
daniel dan
"""
_FORMAL = {pet: line.split()[0] for line in _PET_NAMES.splitlines() for pet in line.split()}
# These tell apart people of one surname; others, such as "captain" or "aunt", need not.
_STATIONS = {
    "mr": "mr",
    "master": "master",
    "sir": "sir",
    "lord": "lord",
    "mrs": "mrs",
    "lady": "mrs",
    "miss": "miss",
}
_MOST_NAMESAKES = 50


def alias(reading: Reading) -> Iterator[Finding]:
    bearers = _bearers(reading)
    for same in grouped(bearers, bearers.__getitem__).values():
        for earlier, later in zip(same, same[1:], strict=False):
            evidence = f"{reading.quote(later)} and {reading.quote(earlier)} are forms of one name"
            yield together(later, earlier, evidence)


def namesake(reading: Reading) -> Iterator[Finding]:
    for mention, bearer in _bearers(reading).items():
        called = " ".join(filter(None, (bearer.title, *bearer.parts))).title()
        yield valued(mention, called, f"{reading.quote(mention)} names {called}")


def _bearers(reading: Reading) -> dict[Mention, Name]:
    """For each name, the fullest form that is plainly the same person's."""
    names = {
        mention: name
        for mention in reading.phrases
        if reading.traits[mention].form == "name"
        and (name := name_of(reading.tree, mention, reading.traits[mention].head))
    }
    counts = Counter(names.values())
    bearer: dict[Name, Name] = {}
    by_part: dict[str, list[Name]] = {}
    for name in sorted(counts, key=lambda n: (-len(n.parts), not n.title, -counts[n], n)):
        parts = _formal(name)
        fuller = [other for other in by_part.get(parts[0], ())[:_MOST_NAMESAKES] if _abbreviates(name, other)]
        bearer[name] = _choose(name, fuller, counts) or name
        if bearer[name] == name:
            for part in set(parts):
                by_part.setdefault(part, []).append(name)
    return {mention: bearer[name] for mention, name in names.items()}


def _formal(name: Name) -> tuple[str, ...]:
    return (_FORMAL.get(name.parts[0], name.parts[0]), *name.parts[1:])


def _abbreviates(short: Name, full: Name) -> bool:
    if not set(_formal(short)) <= set(_formal(full)):
        return False
    if short.gender and full.gender and short.gender != full.gender:
        return False
    stations = {_STATIONS.get(name.title) for name in (short, full)} - {None}
    return len(stations) < 2


def _choose(name: Name, fuller: list[Name], counts: Counter[Name]) -> Name | None:
    """Whose a short name is, or None if it may be several people's."""
    if not fuller:
        return None
    surname = len(name.parts) == 1 and all(_formal(name)[0] == _formal(other)[-1] for other in fuller)
    if surname and not name.title and not name.gender:
        # A man goes by his bare surname; a woman seldom does.
        men = [other for other in fuller if other.gender != "female"]
        return max(men, key=counts.__getitem__, default=None)
    if surname and name.title == "mrs":
        # Mrs. Grey is not Jane Grey, who may well be her daughter.
        fuller = [other for other in fuller if other.title == "mrs"]
    if len(fuller) == 1:
        return fuller[0]
    return None if surname else max(fuller, key=counts.__getitem__)
