import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "corefviz"
# Each part may import only those before it.
ORDER = """errors limits progress atomic digest site_files story document chain_names links instances
resolution batch text letters formats analysis schemas scorers constraints profiles ilp explain pipeline
annotation evaluation graphs spacy_component api live ui training cli __init__ __main__""".split()


def imports(file):
    return set(re.findall(r"^\s*(?:from|import) ([\w.]+)", file.read_text(encoding="utf-8"), re.MULTILINE))


@pytest.mark.parametrize(
    "part", sorted({file.relative_to(PACKAGE).parts[0] for file in PACKAGE.rglob("*.py")})
)
def test_imports_run_one_way_and_only_the_interface_has_streamlit(part):
    files = [PACKAGE / part] if part.endswith(".py") else (PACKAGE / part).rglob("*.py")
    modules = set().union(*map(imports, files))
    ours = {module.split(".")[1] for module in modules if module.startswith("corefviz.")}
    assert ours <= set(ORDER[: ORDER.index(part.removesuffix(".py")) + 1])
    assert part == "ui" or not any(module.startswith("streamlit") for module in modules)
    assert "pickle" not in modules
