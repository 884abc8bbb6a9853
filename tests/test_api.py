import os
import subprocess
import sys

import pytest

import corefviz

TEXT = '"I saw you," Ann told Tom. "I know," said Tom.'


def test_resolve_write_read_and_score(tmp_path):
    resolved = corefviz.resolve(TEXT)
    chains = [[resolved.story.excerpt(mention) for mention in chain] for chain in resolved.chains]
    assert chains == [["I", "Ann"], ["you", "Tom", "I", "Tom"]]
    corefviz.write(resolved, "conll", tmp_path / "story.conll")
    assert corefviz.score(resolved, corefviz.read(tmp_path / "story.conll")[0]).conll == 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scorer": "nobody"}, "neither a scorer"),
        ({"penalties": {"exakt": 1}}, "exact"),
        ({"mentions": "some"}, "characters"),
        ({"given_mentions": True}, "plain text"),
    ],
)
def test_a_wrong_option_names_its_fault(options, cause):
    with pytest.raises(corefviz.CorefvizError, match=cause):
        corefviz.resolve(TEXT, **options)


def test_onnx_runtime_is_told_not_to_report_before_it_loads():
    check = (
        "import corefviz, os, sys; print('onnxruntime' in sys.modules, os.getenv('ORT_DISABLE_TELEMETRY'))"
    )
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", check], env=environment).split() == [b"False", b"1"]
