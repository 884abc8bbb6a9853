from random import Random

from corefviz.story import Span
from corefviz.text.segment import story_from_tokens
from corefviz.training.neural.retell import ANIMALS, retell

STORY = story_from_tokens(
    [["Mr.", "Hale", "saw", "his", "house", "."], ["Then", "Mr.", "Hale", "said", "he", "liked", "it", "."]],
    "x",
)
CHAINS = ((Span(0, 2), Span(3, 4), Span(7, 9), Span(10, 11)), (Span(3, 5), Span(12, 13)))


def retellings():
    for seed in range(40):
        story, chains = retell(STORY, CHAINS, Random(seed))
        yield [[story.excerpt(mention).lower() for mention in chain] for chain in chains]


def test_a_character_is_recast_throughout_and_other_mentions_move_with_the_words():
    for (first, owner, again, _), house in retellings():
        assert "hale" not in first
        assert first.split()[-1] == again.split()[-1]
        assert house == [f"{owner} house", "it"]


def test_only_animals_become_it():
    neuter = [hero for hero, _ in retellings() if hero[-1] == "it"]
    assert neuter
    assert all(hero[0].split()[-1] in ANIMALS and hero[1] == "its" for hero in neuter)
