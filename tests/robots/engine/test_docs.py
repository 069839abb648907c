import re

import pytest

from tests.needs import ROOT

EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/engine.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_in_the_docs_hold(example):
    assert "assert " in example
    exec(example, {})
