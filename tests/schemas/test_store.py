import pytest

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.schemas.store import Role, Schema, event_of, from_text, load_schemas, to_text

HARVEST = Schema(
    ("sow", "cut_down"),
    (6.25, 6.0),
    (Role(("sow-s", "cut_down-s"), ("farmer", "man"), (4.5, 3.0)), Role(("sow-o", "cut_down-o"), (), ())),
    12.5,
)


def test_schemas_survive_their_file_format():
    assert from_text(to_text([HARVEST, HARVEST])) == (HARVEST, HARVEST)


def test_chambers_and_jurafskys_file_is_read(shared):
    with pytest.warns(CorefvizWarning, match="ends within a role"):
        schemas = load_schemas(shared / "corpora" / "schemas" / "schemas-size12.txt")
    assert len(schemas) == 85
    assert {len(schema.events) for schema in schemas} == {12}
    assert sum(len(role.slots) for schema in schemas for role in schema.roles) == 85 * 12 * 2


def test_every_shipped_slot_belongs_to_one_role_of_one_of_its_schemas_events():
    assert len(load_schemas()) > 50
    for schema in load_schemas():
        slots = [slot for role in schema.roles for slot in role.slots]
        assert len(set(slots)) == len(slots)
        assert set(map(event_of, slots)) == set(schema.events)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no schemas"),
        ("*****\nEvents: sow", "holds no schemas"),
        ("Once upon a time", "line 1: a schema begins"),
        ("*****\nscore=high", "line 2: .*high"),
        ("*****\n\n[ sow-s ] ( farmer )", "line 3: each head word needs a score"),
        ("*****\n[ sow ] ()", "line 2: a role needs slots"),
        ("*****\n[ sow-s", "line 2: expected"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(text, message):
    with pytest.raises(CorefvizError, match=message):
        from_text(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CorefvizError, match=r"lost\.txt"):
        load_schemas(tmp_path / "lost.txt")
