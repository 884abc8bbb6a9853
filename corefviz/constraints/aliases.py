"""Which forms of a name are one person's."""

from collections import Counter
from collections.abc import Mapping

from corefviz.analysis.lexicon import FEMALE_TITLES, words
from corefviz.analysis.names import Name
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
_WITH_FIRST_NAME = words(
    "sir lady miss master aunt uncle cousin king queen prince princess dame brother sister st"
)
_MOST_NAMESAKES = 50


def find_bearers(names: Mapping[Mention, Name]) -> dict[Mention, Name]:
    """For each name, the fullest form that is plainly the same person's."""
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
    if len(stations) > 1:
        return False
    if short.title and full.title and (short.title in FEMALE_TITLES) != (full.title in FEMALE_TITLES):
        return False
    married = _STATIONS.get(full.title) == "mrs"
    if _formal(short)[-1] == _formal(full)[-1] and (len(full.parts) > 1 or full.title):
        # Mrs. Grey is not Jane Grey, who may well be her daughter.
        return married or _STATIONS.get(short.title) != "mrs" or len(short.parts) > 1
    if short.title and short.title not in _WITH_FIRST_NAME:
        return short.title == full.title  # Colonel James is not Mr. James Grey
    return not married or short.parts[0] == full.parts[0]  # nobody calls Lady Margaret "Peggy"


def _choose(name: Name, fuller: list[Name], counts: Counter[Name]) -> Name | None:
    """Whose a short name is, or None if it may be several people's."""
    if not fuller:
        return None
    surname = len(name.parts) == 1 and all(_formal(name)[0] == _formal(other)[-1] for other in fuller)
    if surname and not name.title and not name.gender:
        # A man goes by his bare surname; a woman seldom does.
        men = [other for other in fuller if other.gender != "female"]
        return max(
            men,
            key=counts.__getitem__,
            default=fuller[0] if len(fuller) == 1 and not fuller[0].title else None,
        )
    if len(fuller) == 1:
        return fuller[0]
    return None if surname else max(fuller, key=counts.__getitem__)
