import re

import pytest

from tests.needs import ROOT

MANUAL = (ROOT / "docs/engine.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_in_the_docs_hold(example):
    assert "assert " in example
    exec(example, {})


def test_the_map_names_every_file_of_the_engine():
    mapped = re.findall(r"`(\w+\.py)`", MANUAL.partition("## A map")[2].partition("\n## ")[0])
    assert set(mapped) == {file.name for file in (ROOT / "robots/engine").glob("[a-z]*.py")}
