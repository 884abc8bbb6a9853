import pytest

from corefviz.analysis.analyse import analyse
from corefviz.constraints.catalogue import CONSTRAINTS, Reach, find_instances
from corefviz.instances import Kind
from corefviz.story import Span
from tests.analysis.reading import read, words

TOGETHER, APART = Kind.TOGETHER, Kind.APART
EXCHANGE = '"Are you cold?" asked Ann.\n\n"I am," answered Tom.'

# For each constraint, a story and one instance that it must yield: its kind, and its mentions or its value.
FOUND = [
    ("exact", "The owl slept. The owl woke.", TOGETHER, {"The owl"}),
    ("definite", "A woman came. The woman sat.", TOGETHER, {"A woman", "The woman"}),
    ("disjoint", "He saw him.", APART, {"He", "him"}),
    ("disjoint", "He looked at him.", APART, {"He", "him"}),
    ("protop", "The king slept. He snored.", TOGETHER, {"The king", "He"}),
    ("famdef", "The king slept. He snored.", Kind.NOT_NEW, {"He"}),
    ("align", "The king slept. He snored.", TOGETHER, {"The king", "He"}),
    ("speaker", '"I am cold," said the owl.', TOGETHER, {"I", "the owl"}),
    ("speaker", '"We are cold," said the owls.', TOGETHER, {"We", "the owls"}),
    ("listener", '"Thou art late," said the owl to the hare.', TOGETHER, {"Thou", "the hare"}),
    ("conversation", EXCHANGE, TOGETHER, {"you", "Tom"}),
    ("turns", EXCHANGE + '\n\n"Take my coat."', TOGETHER, {"my", "Ann"}),
    ("alternation", EXCHANGE, APART, {"Ann", "Tom"}),
    ("alternation", EXCHANGE + '\n\n"Good," said she.', TOGETHER, {"Ann", "she"}),
    ("vocative", '"Come in, brother," said Ann to Tom.', TOGETHER, {"brother", "Tom"}),
    ("parties", '"I think that he lies," said Tom.', APART, {"he", "Tom"}),
    ("we", 'The boys met. "We must go," said Tom.', TOGETHER, {"We", "The boys"}),
    ("narrator", 'I knocked. "Go away," said Ann. My heart sank.', TOGETHER, {"I", "My"}),
    ("gender", "The widow slept.", Kind.VALUE, {"female"}),
    ("number", "The owls slept.", Kind.VALUE, {"plural"}),
    ("animacy", "The spoon fell.", Kind.VALUE, {"a thing"}),
    ("kind", "The hound slept.", Kind.VALUE, {"dog"}),
    ("cast", "The king rose. The king ate. The king slept.", Kind.VALUE, {"the king"}),
    ("head", "The old king rose. The king ate.", TOGETHER, {"The old king", "The king"}),
    (
        "contrast",
        "The eldest son left. The youngest son stayed.",
        APART,
        {"The eldest son", "The youngest son"},
    ),
    ("novelty", "The owl met another owl.", Kind.NEW, {"another owl"}),
    ("synonym", "She entered a forest. The wood was dark.", TOGETHER, {"a forest", "The wood"}),
    ("epithet", "Ann wept. The poor girl was lost.", TOGETHER, {"Ann", "The poor girl"}),
    ("nested", "His wife laughed.", APART, {"His wife", "His"}),
    ("alias", "Mr. Quill came. Later Quill left.", TOGETHER, {"Mr. Quill", "Quill"}),
    ("alias", "He had a dog called Bran. One day Bran ran off.", TOGETHER, {"a dog called Bran", "Bran"}),
    ("namesake", "Mrs. Quill came.", Kind.VALUE, {"Mrs Quill"}),
    ("focus", 'The king met Ann. "Tom is ill," said she. He sighed.', TOGETHER, {"The king", "He"}),
    ("possessor", "The king lost his crown.", TOGETHER, {"The king", "his"}),
    ("reflexive", "The king washed himself.", TOGETHER, {"The king", "himself"}),
]
NOT_FOUND = [
    ("disjoint", "The king washed himself."),
    ("disjoint", "The king was a fool."),
    ("famdef", '"He is late," said Ann.'),
    ("protop", "The king slept. She snored."),
    ("speaker", '"We are cold," said the owl.'),
    ("head", "The eldest son left. The youngest son stayed."),
    ("head", "The owl met another owl."),
    ("nested", "A man who had lost his way knocked."),
    ("alias", "Mr. Quill met Mrs. Quill."),
    ("narrator", 'I knocked. "I am busy," said Ann.'),
]


def instances(name, text, **reach):
    return [i for i in find_instances(read(text), Reach(**reach)) if i.constraint == name]


def content(text, instance):
    return (
        {instance.value}
        if instance.value
        else {words(read(text), m) for m in instance.mentions + instance.others}
    )


@pytest.mark.parametrize(("name", "text", "kind", "expected"), FOUND)
def test_a_constraint_finds_its_instance(name, text, kind, expected):
    assert (kind, expected) in [(i.kind, content(text, i)) for i in instances(name, text)]


@pytest.mark.parametrize(("name", "text"), NOT_FOUND)
def test_a_constraint_leaves_its_exceptions_alone(name, text):
    assert [i for i in instances(name, text) if content(text, i) != {"his way", "his"}] == []


def test_every_constraint_has_an_example():
    # The schemas' own tests cover `schema`.
    assert {name for name, *_ in FOUND} == set(CONSTRAINTS) - {"schema"}


def test_instances_have_evidence_and_keys_of_their_own():
    found = find_instances(read("\n\n".join(text for _, text, *_ in FOUND)))
    assert all(instance.evidence and instance.strength > 0 for instance in found)
    assert len({instance.key for instance in found}) == len(found)


def test_the_window_limits_pairs_but_never_cuts_off_the_previous_occurrence():
    text = "The owl slept. Ann met Tom. The owl woke. Ben met Joe. The owl left."
    assert len(instances("exact", text)) == 3
    assert len(instances("exact", text, window=1)) == 2


def test_a_name_that_is_seldom_used_counts_for_less():
    rare, *frequent = instances("namesake", "Miss Quill came. " + "Ann sat down. " * 20)
    assert rare.strength < 0.1
    assert {instance.strength for instance in frequent} == {1.0}


def test_relaxed_protop_looks_three_sentences_back():
    text = "The king slept. Night fell. Rain came. He snored."
    assert instances("protop", text) == []
    assert [content(text, i) for i in instances("protop", text, relaxed_protop=True)] == [{"The king", "He"}]


@pytest.mark.parametrize("unit", ["he ", '"I am here," said he. ', '"I see you, sir, ', "the owl and "])
def test_instances_grow_linearly_with_repetitive_text(unit):
    short, long = (len(find_instances(read(unit * count))) for count in (150, 300))
    assert long < 2.5 * short


@pytest.mark.parametrize(
    ("whole", "apart"), [("A man in his shirt", False), ("The king of his dreams", True)]
)
def test_an_owner_after_the_head_may_be_the_head(whole, apart):
    whole_story = read(f"{whole} knocked.")
    people = analyse(whole_story.story, whole_story.parse, [Span(0, 5), Span(3, 4)])
    assert any(instance.constraint == "nested" for instance in find_instances(people)) == apart
