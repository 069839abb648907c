"""Style sheets share one namespace, and a page may load any of them together."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[3]
SHEETS = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for source in ("platform", "leagues")
    for path in (ROOT / source).rglob("*.css")
}


def defined_in(sheet):
    """The classes that begin a selector by themselves. `.mine .button` and `.button.mine` only adapt a button."""
    sheet = re.sub(r"/\*.*?\*/", "", sheet, flags=re.S)
    for selectors in re.findall(r"([^{};]+)\{", sheet):
        while (shorter := re.sub(r"\([^()]*\)|\[[^\]]*\]", "", selectors)) != selectors:
            selectors = shorter
        for selector in selectors.split(","):
            classes = re.findall(r"\.([a-z][\w-]*)", re.split(r"[\s>+~]", selector.strip())[0])
            if len(classes) == 1:
                yield classes[0]


def defined_twice(sheets):
    homes = defaultdict(set)
    for name, sheet in sheets.items():
        for defined in defined_in(sheet):
            homes[defined].add(name)
    return {defined: names for defined, names in homes.items() if len(names) > 1}


def test_each_class_is_defined_in_one_file():
    assert len(SHEETS) > 10
    assert defined_twice(SHEETS) == {}


def test_a_second_definition_is_found_however_it_is_written_and_an_adaptation_is_not():
    first = ".a {} .b {} .c {} .d {} .e {}"
    second = "p, .a:not(.x, .y) {} @media (width < 1.5rem) { ol.b > li {} } .own .c {} .d.own {} /* .e {} */"
    assert set(defined_twice({"first": first, "second": second})) == {"a", "b"}
